// An OpenAI-compatible endpoint on loopback that says the last message back.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** The stream for this prompt never ends. `open` counts the callers who are still reading it. */
export const endless = { prompt: "Go on.", open: 0 };

/** Resolves to the settings that make it the default model. */
export async function startEchoModel() {
  const server = createServer(async (request, response) => {
    const { model, messages, stream } = await json(request);
    const { content } = messages.at(-1);
    const reply = (choice) => JSON.stringify({ model, choices: [{ index: 0, ...choice }] });
    response.setHeader("Content-Type", stream ? "text/event-stream" : "application/json");
    if (content === endless.prompt) {
      endless.open++;
      const talking = setInterval(() => response.write(`data: ${reply({ delta: { content: "and " } })}\n\n`), 50);
      response.on("close", () => {
        clearInterval(talking);
        endless.open--;
      });
    } else if (stream) {
      for (const piece of content.split(/(?= )/)) response.write(`data: ${reply({ delta: { content: piece } })}\n\n`);
      response.end(`data: ${reply({ delta: {}, finish_reason: "stop" })}\n\ndata: [DONE]\n\n`);
    } else {
      response.end(reply({ message: { role: "assistant", content }, finish_reason: "stop" }));
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { LLM_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, LLM_MODEL: "echo" };
}
