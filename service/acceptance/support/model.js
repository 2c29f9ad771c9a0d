// OpenAI-compatible endpoints on loopback.
import { json } from "node:stream/consumers";
import { listen } from "./servers.js";

/** The stream for this prompt never ends. `open` counts the callers who are still reading it. */
export const endless = { prompt: "Go on.", open: 0 };

/** A model that answers each request with the text that `answerTo` gives. Resolves to the settings that make it the default. */
export async function startModel(answerTo) {
  const origin = await listen(async (request, response) => {
    const asked = await json(request);
    const content = answerTo(asked);
    const reply = (choice) => JSON.stringify({ model: asked.model, choices: [{ index: 0, ...choice }] });
    response.setHeader("Content-Type", asked.stream ? "text/event-stream" : "application/json");
    if (asked.messages.at(-1).content === endless.prompt) {
      endless.open++;
      const talking = setInterval(() => response.write(`data: ${reply({ delta: { content: "and " } })}\n\n`), 50);
      response.on("close", () => {
        clearInterval(talking);
        endless.open--;
      });
    } else if (asked.stream) {
      for (const piece of content.split(/(?= )/)) response.write(`data: ${reply({ delta: { content: piece } })}\n\n`);
      response.end(`data: ${reply({ delta: {}, finish_reason: "stop" })}\n\ndata: [DONE]\n\n`);
    } else {
      response.end(reply({ message: { role: "assistant", content }, finish_reason: "stop" }));
    }
  });
  return { LLM_BASE_URL: `${origin}/v1`, LLM_MODEL: "scripted" };
}

/** One that says the last message back. */
export const startEchoModel = () => startModel(({ messages }) => messages.at(-1).content);
