// The Miadi catalogue on charter.jar, with its embedded backend.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { connect, connectOverStdio } from "../support/clients.js";
import { useEveryTool } from "../support/miadi.js";
import { startEchoModel } from "../support/model.js";
import { createKey, eventually, jars, serve, temporaryFolder } from "../support/processes.js";

const model = await startEchoModel();
let server = await serve(jars.charter, { ...model, MIADI_WEBHOOK_SECRET: "secret-of-the-hook" });
const endpoint = () => `${server.url}/mcp/jsonrpc`;
const [annKey, bobKey] = await Promise.all(["ann", "bob"].map((user) => createKey(server, "--catalogue", "miadi", "--user", user)));

const post = (body) =>
  fetch(endpoint(), {
    method: "POST",
    headers: { Authorization: `Bearer ${annKey}`, "Content-Type": "application/json", Accept: "application/json" },
    body: JSON.stringify(body),
  });
const toolCall = (id, name, args) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

test("the official clients of both eras call all 26 tools over HTTP and over stdio, with equal results", async () => {
  const overHttp = await useEveryTool(await connect(endpoint(), annKey));
  const settings = { ...model, CATALOGUE: "miadi", MIADI_USER_ID: "ann", DATA_DIR: temporaryFolder() };
  const stdio = await connectOverStdio(jars.charter, settings, "2026-07-28");

  assert.equal(new Set(overHttp.map(({ tool }) => tool)).size, 26);
  assert.deepEqual(await useEveryTool(stdio), overHttp);
  await stdio.client.close();
});

test("a bare miadi-get-memory request, with no initialize, gets text content and _meta", async () => {
  await post(toolCall(1, "miadi-store-memory", { key: "session:active", value: "planning" }));

  const response = await post(toolCall("request-id", "miadi-get-memory", { key: "session:active", type: "auto" }));

  assert.match(response.headers.get("Content-Type"), /^application\/json/);
  const reply = await response.json();
  const [{ text }] = reply.result.content;
  const { timestamp } = reply.result._meta;
  assert.equal(JSON.parse(text).value, "planning");
  assert.match(timestamp, /^\d{4}-\d\d-\d\dT/);
  const result = { content: [{ type: "text", text }], _meta: { tool: "miadi-get-memory", timestamp } };
  assert.deepEqual(reply, { jsonrpc: "2.0", id: "request-id", result });
});

test("a batch keeps its order and ids, answers no notification, and outlives a failing member", async () => {
  const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
  const replies = await (
    await post([
      toolCall("slow", "miadi-ai-request", { prompt: "first" }),
      notification,
      toolCall(7, "miadi-get-memory", { key: "never stored" }),
      toolCall(8, "miadi-no-such-tool", {}),
      toolCall(2, "miadi-get-glyph-map", {}),
    ])
  ).json();

  const outcome = ({ error, result }) => error?.code ?? (result.isError ? "tool error" : "ok");
  assert.deepEqual(replies.map((reply) => [reply.id, outcome(reply)]), [["slow", "ok"], [7, "tool error"], [8, -32602], [2, "ok"]]);
  assert.equal((await post([notification])).status, 202);
  const pings = (count) => Array.from({ length: count }, (_, id) => ({ jsonrpc: "2.0", id, method: "ping" }));
  assert.equal((await (await post(pings(50))).json()).length, 50);
  for (const count of [0, 51]) assert.equal((await (await post(pings(count))).json()).error.code, -32600);
});

test("one user cannot list, read, switch or end another's session", async () => {
  const [ann, bob] = await Promise.all([annKey, bobKey].map((key) => connect(endpoint(), key)));
  const { sessionId } = await ann.call("miadi-start-session", { persona: "miette-sprite", mode: "desktop", userId: "ann" });

  assert.deepEqual((await bob.call("miadi-list-sessions")).sessions, []);
  await assert.rejects(bob.call("miadi-list-sessions", { userId: "ann" }), /userId is not the caller's own/);
  const attempts = {
    "miadi-get-current-session": {},
    "miadi-switch-mode": { newMode: "walking" },
    "miadi-switch-persona": { newPersona: "seraphine-navigator" },
    "miadi-end-session": {},
  };
  for (const [tool, args] of Object.entries(attempts)) {
    assert.deepEqual(await bob.failure(tool, { ...args, sessionId }), await bob.failure(tool, { ...args, sessionId: "missing" }));
  }
  const { session } = await ann.call("miadi-get-current-session", { sessionId });
  assert.deepEqual([session.userId, session.activePersona, session.currentMode], ["ann", "miette-sprite", "desktop"]);
});

test("a Miadi key opens Miadi's endpoints and no other", async () => {
  for (const path of ["/mcp/miadi", "/jsonrpc"]) assert.equal((await connect(server.url + path, annKey)).tools.length, 26);
  await assert.rejects(connect(`${server.url}/mcp`, annKey), { code: 401 });
});

test("a signed GitHub delivery reaches a registered agent", async () => {
  const ann = await connect(endpoint(), annKey);
  await ann.call("miadi-register-agent", { agentId: "triage", eventTypes: ["issues.opened"] });
  const payload = { action: "opened", issue: { title: "é日本🙂" } };
  const deliver = (secret, body = JSON.stringify(payload)) => {
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    const headers = { "Content-Type": "application/json", "X-GitHub-Event": "issues", "X-Hub-Signature-256": signature };
    return fetch(`${server.url}/hooks/miadi/github`, { method: "POST", headers, body });
  };

  assert.equal((await deliver("another secret")).status, 401);
  assert.equal((await deliver(server.env.MIADI_WEBHOOK_SECRET)).status, 200);

  const { events } = await ann.call("miadi-get-agent-events", { agentId: "triage" });
  assert.deepEqual(events.map((event) => event.payload), [payload]);
});

test("any JSON value under any Unicode key comes back as stored, also after a crash; an expired one does not", async () => {
  const values = [null, false, 0, -1.5e-7, 2 ** 53 - 1, "", "42", "null", '{"a":1}', "nul \0, half \ud83d!", [], {}, [null, [{ "": null }]]];
  values.push({ userId: "ann", offset: 1, é: "日本🙂" }, "x".repeat(1_000_000));
  const keys = ["é", "e\u0301", "日本🙂", "שלום", "a b", "a+b", "a%20b", " ", "..", "a/b?c=d&e#f", "a,b", "a\0b\nc", "null", "*", "🙂".repeat(1024)];
  let ann = await connect(endpoint(), annKey);
  const read = async (args) => {
    const { value, truncated } = await ann.call("miadi-get-memory", args);
    return truncated ? value + (await read({ ...args, cursor: truncated.cursor })) : value;
  };
  const readAll = () => Promise.all(keys.map((key) => read({ key })));
  await ann.call("miadi-store-memory", { key: "brief", value: 1, ttl: 1 });
  await Promise.all(keys.map((key, i) => ann.call("miadi-store-memory", { key, value: values[i] })));
  assert.deepEqual(await readAll(), values);

  await server.stop("SIGKILL");
  server = await serve(jars.charter, server.env);
  ann = await connect(endpoint(), annKey);

  assert.deepEqual(await readAll(), values);
  await eventually(async () => (await ann.failure("miadi-get-memory", { key: "brief" })).code === "NOT_FOUND", 5);
});
