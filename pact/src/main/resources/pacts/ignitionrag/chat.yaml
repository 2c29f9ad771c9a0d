- name: ask an agent
  given: an agent
  operation: streamChat
  body: {query: "What is the notice period?", sessionId: session-1, depth: quick}
  events:
    - {event: chunk, data: {content: "Three "}}
    - {event: chunk, data: {content: months.}}
    - {event: done, data: {}}
  calls:
    - tool: chat_with_agent
      arguments: {agentId: $agentId, query: "What is the notice period?", sessionId: session-1, depth: quick}
      result: {status: completed, answer: Three months.}

- name: start a chat in the background
  given: an agent
  feature: background
  operation: startChat
  body: {query: "What is the notice period?", sessionId: session-1, depth: quick}
  reply: &started {chatId: $chatId, status: running}
  calls:
    - tool: start_chat
      arguments: {agentId: $agentId, query: "What is the notice period?", sessionId: session-1, depth: quick}
      result: *started

- name: read a finished chat
  given: a finished chat
  feature: background
  operation: getChat
  reply: &finished {chatId: $chatId, status: completed, answer: Three months.}
  exact: [status]
  calls:
    - {tool: get_chat, arguments: {chatId: $chatId}, result: *finished}

- name: cancel a chat
  given: a running chat
  feature: background
  operation: cancelChat
  reply: &cancelled {chatId: $chatId, status: cancelled}
  exact: [status]
  calls:
    - {tool: cancel_chat, arguments: {chatId: $chatId}, result: *cancelled}
