// charter-server.jar dropped in where IgnitionRAG's own server was: four variables, and an Nginx that only rewrites.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect as openSocket } from "node:net";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { startNginx } from "../support/nginx.js";
import { bearer, callTool, firstEvent, given } from "../support/plain.js";
import { backend, eventually, freePort, jars, launching, start } from "../support/processes.js";

const MCP_API_KEY = "secret-of-the-backend";
const [proxyPort, port, backendPort] = [await freePort(), await freePort(), await freePort()];
const env = { NODE_ENV: "production", PORT: String(port), BACKEND_URL: `http://127.0.0.1:${backendPort}`, MCP_API_KEY };
const url = `http://127.0.0.1:${proxyPort}/mcp/`;
const direct = `http://127.0.0.1:${port}`;

const [platform, server] = await Promise.all([
  backend("ignitionrag", { MCP_API_KEY }, { port: backendPort, args: ["--pact-states"] }),
  start("java", launching(jars.server), { env, ready: /listening on port/ }),
  startNginx(`server { listen 127.0.0.1:${proxyPort}; location /mcp/ { rewrite ^/mcp/(.*) /$1 break; proxy_pass ${direct}; } }`),
]);

test("keys and streams work, and neither metrics nor the development key do", async () => {
  const { organizationKey } = await given(platform, "an organisation");
  const { tools, call } = await connect(url, organizationKey);
  assert.equal(tools.length, 51);
  assert.ok((await call("create_collection", { name: "Contracts" })).collectionId);

  const run = await given(platform, "a running run");
  const stream = `${url}stream/${run.executionId}`;
  assert.equal(await firstEvent(stream, { ...bearer(MCP_API_KEY), "X-Organization-Id": run.organizationId }), "start");
  assert.equal((await fetch(stream, { headers: bearer(organizationKey) })).status, 404);

  assert.equal((await fetch(url, { method: "POST" })).status, 401);
  assert.equal((await callTool(url, "dev-api-key", "list_agents")).status, 401);
  assert.equal((await fetch(`${url}metrics`, { headers: bearer(MCP_API_KEY) })).status, 403);
});

/** Sends `opening`, then `drip` each second, and resolves to what the server said before it hung up. */
async function dawdle(opening, drip = "") {
  const socket = openSocket(port, "127.0.0.1").on("error", () => {});
  let said = "";
  socket.on("data", (data) => (said += data)).write(opening);
  const dripping = setInterval(() => socket.write(drip), 1000);
  await new Promise((closed) => socket.on("close", closed));
  clearInterval(dripping);
  return said;
}

test("slow headers and stalled uploads lose their connection, and a quiet stream keeps its own", { timeout: 40_000 }, async () => {
  const post = (path, credential) =>
    `POST ${path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${credential}\r\nContent-Type: application/json\r\nContent-Length: 900\r\n\r\n{`;
  const channel = await fetch(`${direct}/mcp`, { headers: { ...bearer(MCP_API_KEY), Accept: "text/event-stream" } });
  const reader = channel.body.getReader();
  let ended = false;
  const reading = (async () => {
    while (!(await reader.read()).done);
  })().finally(() => (ended = true));

  const [headers, secondHeaders, upload, anonymous] = await Promise.all([
    dawdle("POST /mcp HTTP/1.1\r\nX-Slow: ", "a"),
    dawdle("GET /health/live HTTP/1.1\r\nHost: a\r\n\r\n", "G"),
    dawdle(post("/mcp", MCP_API_KEY)),
    dawdle(post("/mcp", "wrong")),
  ]);

  assert.equal(headers, "");
  assert.match(secondHeaders, /^HTTP\/1.1 200/);
  assert.match(upload, /^HTTP\/1.1 408/);
  assert.match(anonymous, /^HTTP\/1.1 401/);
  assert.equal(ended, false);
  await Promise.all([reader.cancel(), reading]);
  assert.doesNotMatch(server.output, /stack_trace/);
});

test("SIGTERM lets a call in flight finish, ends streams, and writes the last audit record", { timeout: 30_000 }, async () => {
  const { organizationId, executionId } = await given(platform, "a running run");
  const headers = { "X-Organization-Id": organizationId };
  const waiting = callTool(url, MCP_API_KEY, "get_execution_status", { executionId, waitSeconds: 4 }, { headers });
  const stream = await fetch(`${url}stream/${executionId}`, { headers: { ...headers, ...bearer(MCP_API_KEY) } });
  await callTool(url, MCP_API_KEY, "list_agents", {}, { headers });
  assert.doesNotMatch(server.output, /get_execution_status/);

  const exited = once(server.child, "close");
  server.child.kill("SIGTERM");

  await eventually(() => fetch(`${direct}/health/ready`).then((reply) => !reply.ok, () => true), 3);
  assert.ok((await waiting).ok);
  await Promise.all([stream.text(), exited]);
  assert.match(server.output, /"tool":"get_execution_status","outcome":"ok"/);
});
