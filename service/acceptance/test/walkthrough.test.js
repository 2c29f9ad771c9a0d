// Follows docs/ignitionrag-and-miadi/walkthrough.md block by block, so that the page cannot drift from the product.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { startModel } from "../support/model.js";
import { jars, root, serve } from "../support/processes.js";

const page = readFileSync(join(root, "docs/ignitionrag-and-miadi/walkthrough.md"), "utf8");
const blocks = [...page.matchAll(/^```\w+ (\w+)\n(.*?)^```/gms)].map(([, kind, text]) => ({ kind, text }));

/** The part of `actual` that `shown` has, with "…" for any value that the page leaves open. */
function asShown(actual, shown) {
  if (actual === null || actual === undefined || actual === "") return actual;
  if (shown === "…") return shown;
  if (Array.isArray(shown)) return actual.map((item, index) => asShown(item, shown[index]));
  if (typeof shown !== "object") return actual;
  return Object.fromEntries(Object.entries(shown).map(([field, value]) => [field, asShown(actual[field], value)]));
}

/** Stands in for a model: it marks every answer alike, and answers by repeating its prompt. */
function answerTo({ messages, response_format }) {
  const marks = { reasoning: "Scripted.", correctness: 4, completeness: 4, groundedness: 4 };
  return response_format ? JSON.stringify(marks) : messages.map((message) => message.content).join("\n");
}

test("the walk-through gives the results that it shows", async () => {
  const known = { "garden.pdf": readFileSync(join(root, "docs/garden.pdf"), "base64") };
  let server;
  let client;
  let result;

  const steps = {
    async start(command, more) {
      const settings = Object.fromEntries([...command.matchAll(/(\w+)=(\S+)/g)].map(([, name, value]) => [name, value]));
      server = await serve(jars.charter, { ...server?.env, ...settings, ...more });
      client = await connect(`${server.url}/mcp`, "dev-api-key");
    },
    async call(text) {
      const call = JSON.parse(text.replace(/<([\w.]+)>/g, (_, name) => known[name]));
      result = await client.call(call.name, call.arguments);
      Object.assign(known, result);
    },
    result(text) {
      const shown = JSON.parse(text);
      assert.deepEqual(asShown(result, shown), shown);
    },
    async restart(command) {
      await server.stop();
      await steps.start(command, await startModel(answerTo));
    },
  };
  for (const { kind, text } of blocks) await steps[kind](text);

  assert.match(known.answer, /three months' notice/, "the agent's model was given the right passage");
  assert.equal(known.avgJudgeOverall, 4);
});
