// The reader of the server's log stops reading.
import assert from "node:assert/strict";
import { Agent } from "node:http";
import { test } from "node:test";
import { costlyBackend, messages, post } from "../support/costly.js";
import { eventually, jars, serve } from "../support/processes.js";
import { listen } from "../support/servers.js";

const BACKEND_URL = await listen(costlyBackend().handler);
const server = await serve(jars.server, { NODE_ENV: "production", BACKEND_URL, MCP_API_KEY: "secret" });
const agent = new Agent({ keepAlive: true, maxSockets: 16 });
const send = (key, body) => post(server.port, key, body, { agent });
const call = (name, args, id = 1) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });
const audited = (tool) => server.output.split(`"tool":"${tool}","outcome":"ok"`).length - 1;
const status = async (path) => (await fetch(server.url + path)).status;

test("refusals cannot crowd out the audit", async () => {
  server.child.stdout.pause();
  await Promise.all(Array.from({ length: 18_000 }, () => send("", messages.ping)));
  for (let write = 0; write < 50; write++) {
    assert.equal((await send("ign_acme_ann", JSON.stringify(call("create_agent", { name: "n" })))).outcome, "ok");
  }

  server.child.stdout.resume();

  await eventually(() => audited("create_agent") === 50, 20);
});

test("with no room for its record a call is refused, and health degrades while readiness stays", async () => {
  server.child.stdout.pause();
  const batch = JSON.stringify(Array.from({ length: 50 }, (_, id) => call("get_agent", { agentId: "a" }, id)));
  let served = 0;
  for (let round = 0; round < 400; round++) {
    served += (await send("ign_acme_ann", batch)).json.filter((answer) => answer.result).length;
  }

  const refused = await send("ign_acme_ann", JSON.stringify(call("create_agent", { name: "n" })));

  assert.deepEqual([refused.status, refused.json.error?.data.code], [503, "AUDIT_UNAVAILABLE"]);
  assert.deepEqual([await status("/health"), await status("/health/ready")], [503, 200]);
  server.child.stdout.resume();
  await eventually(() => audited("get_agent") === served, 20);
  await eventually(async () => (await status("/health")) === 200, 20);
});
