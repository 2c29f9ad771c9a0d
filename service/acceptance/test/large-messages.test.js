// A crowd of messages near the size limits, on the shipped heap.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { callTool } from "../support/plain.js";
import { jars, serve } from "../support/processes.js";
import { listen } from "../support/servers.js";

const MCP_API_KEY = "secret-of-the-backend";
const large = "x".repeat(9_500_000);
const longList = Buffer.from(JSON.stringify(Array.from({ length: 150_000 }, (_, index) => ({ id: `a${index}`, name: "n".repeat(70) }))));

const BACKEND_URL = await listen(async (request, response) => {
  await text(request);
  if (request.method === "POST") setTimeout(() => response.end('{"id":"a","name":"n"}'), 1000);
  else response.end(longList);
});
const server = await serve(jars.server, { BACKEND_URL, MCP_API_KEY });
const call = (name, args) => callTool(server.url, MCP_API_KEY, name, args, { headers: { "X-Organization-Id": "acme" }, seconds: 90 });

/** How sixty calls at once ended. */
async function outcomesOf(name, args) {
  const outcome = (reply) => (reply.ok ? "ok" : (reply.failure ?? reply.status));
  return new Set(await Promise.all(Array.from({ length: 60 }, () => call(name, args).then(outcome))));
}

test("too many large requests and replies are refused, and the server goes on", async () => {
  const upload = ["create_agent", { name: "n", systemPrompt: large }];
  
  assert.deepEqual(await outcomesOf(...upload), new Set(["ok", 503]));
  assert.deepEqual(await outcomesOf("list_agents"), new Set(["ok", "SERVER_BUSY"]));
  assert.ok((await call(...upload)).ok);
  assert.ok((await call("list_agents")).ok);
});
