// A backend that is reached over HTTPS.
import assert from "node:assert/strict";
import { test } from "node:test";
import { callTool } from "../support/plain.js";
import { jars, serve } from "../support/processes.js";
import { javaTrust, listenSecurely } from "../support/tls.js";

const MCP_API_KEY = "secret-of-the-backend";

/** Calls a tool through a new server, and resolves to its answer and the Host headers that the backend saw. */
async function callThrough(trust, address) {
  const hosts = [];
  const BACKEND_URL = await listenSecurely((request, response) => {
    hosts.push(request.headers.host);
    response.end(JSON.stringify({ id: "a", name: "Legal" }));
  }, address);
  const server = await serve(jars.server, { BACKEND_URL, MCP_API_KEY, ...trust });
  const reply = await callTool(server.url, MCP_API_KEY, "get_agent", { agentId: "a" }, { headers: { "X-Organization-Id": "acme" } });
  await server.stop();
  return { answer: reply.text, hosts, host: new URL(BACKEND_URL).host };
}

test("a backend with a trusted certificate is called by its name", async () => {
  const { answer, hosts, host } = await callThrough(javaTrust());
  assert.match(answer, /Legal/);
  assert.equal(hosts.at(-1), host);
});

for (const [fault, trust, address] of [["untrusted", {}], ["for another name", javaTrust(), "127.0.0.2"]]) {
  test(`the credential never goes to a backend whose certificate is ${fault}`, async () => {
    const { answer, hosts } = await callThrough(trust, address);
    assert.match(answer, /BACKEND_TLS_FAILED/);
    assert.deepEqual(hosts, []);
  });
}
