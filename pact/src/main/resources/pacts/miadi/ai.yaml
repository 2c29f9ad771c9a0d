- name: ask an OpenAI model
  given: a model
  operation: openaiRequest
  body: &prompt {prompt: Say hello., maxTokens: 20}
  reply: &answer {model: small, choices: [{text: Hello there.}]}
  calls:
    - {tool: miadi-openai-request, arguments: *prompt, result: *answer}

- name: ask an OpenAI model for a stream
  given: a model
  operation: openaiRequest
  body: &streamed {prompt: Say hello., stream: true}
  events:
    - data: {choices: [{text: "Hello "}]}
    - data: {model: small, choices: [{text: there., finish_reason: stop}]}
    - data: "[DONE]"
  calls:
    - {tool: miadi-openai-request, arguments: *streamed, result: *answer}
