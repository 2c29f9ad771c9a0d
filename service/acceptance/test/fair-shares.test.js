// Costly callers against the shipped flags and the default limits: the server lives, and a quiet tenant is served.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { afterEach, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { costlyBackend, editGraph, getAgent, messages, post, sendAndIgnore } from "../support/costly.js";
import { startNginx } from "../support/nginx.js";
import { eventually, freePort, jars, serve, unlimited } from "../support/processes.js";
import { listen } from "../support/servers.js";

const backend = costlyBackend();
const defaultLimits = Object.fromEntries(Object.keys(unlimited).map((name) => [name, ""]));
const settings = { ...defaultLimits, NODE_ENV: "production", MCP_API_KEY: "secret", METRICS_TOKEN: "secret" };
const BACKEND_URL = await listen(backend.handler);

let server;
let sockets;
beforeEach(async () => {
  sockets = [];
  server = await serve(jars.server, { ...settings, BACKEND_URL, TOOLS_ENABLED: "all" });
});
afterEach(() => {
  sockets.forEach((socket) => socket.destroy());
  return server.stop("SIGKILL");
});

const times = (count, action) => Promise.all(Array.from({ length: count }, (_, index) => action(index)));
const outcomes = (replies) => [...new Set(replies.map((reply) => reply.outcome))].sort();
const send = (body, key = "ign_costly_ann") => post(server.port, key, body);
const ignore = async (...args) => sockets.push(await sendAndIgnore(server.port, ...args));

async function metric(name) {
  const reply = await fetch(`${server.url}/metrics`, { headers: { Authorization: "Bearer secret" } });
  return Number(new RegExp(`^${name}\\S* (\\S+)`, "m").exec(await reply.text())[1]);
}

/** With a key that has never been checked, and a document of 30 KB. */
async function assertAQuietTenantIsServed(options) {
  const tenant = `quiet${randomUUID()}`;
  const params = { name: "create_agent", arguments: { name: "n", systemPrompt: "x".repeat(30_000) } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const { json } = await post(server.port, `ign_${tenant}_bob`, body, options);
  assert.equal(JSON.parse(json.result?.content[0].text ?? "{}").name, tenant, JSON.stringify(json));
}

test("arguments that are mistaken in a million places are refused as such", async () => {
  assert.equal((await send(messages.quotedLists)).outcome, "INVALID_ARGUMENTS");
  assert.deepEqual(outcomes(await times(2, () => send(messages.manyMistakes))), ["INVALID_ARGUMENTS"]);
  await assertAQuietTenantIsServed();
});

test("JSON that is quoted in a node's config is counted before the node's own schema unquotes it", async () => {
  assert.equal((await send(messages.quotedConfigs)).outcome, "INVALID_ARGUMENTS");
  assert.equal((await send(messages.largeConfig)).outcome, "INVALID_CONFIG");
  await assertAQuietTenantIsServed();
});

test("the copies that an edit makes of a graph are counted", async () => {
  assert.equal((await send(editGraph(980_000))).outcome, "TOO_LARGE");
  const edits = await times(6, (tenant) => send(editGraph(Math.round(360_000 / (tenant + 1))), `ign_org${tenant}_ann`));
  assert.deepEqual(outcomes(edits), ["SERVER_BUSY", "ok"]);
  await assertAQuietTenantIsServed();
});

test("calls that wait on a large run are answered or told that the server is busy", async () => {
  const waiting = times(20, () => send(messages.shortWait));
  await assertAQuietTenantIsServed();
  assert.deepEqual(outcomes(await waiting), ["SERVER_BUSY", "ok"]);
  await eventually(async () => (await metric("charter_memory_held_bytes")) === 0);
});

test("ids are bounded, and answers that nobody reads are counted and given up", async () => {
  const { status, json } = await send(messages.hugeId);
  assert.deepEqual([status, json.id], [400, null]);

  await times(60, () => ignore("ign_costly_ann", messages.hugeId));
  await times(60, () => ignore("ign_costly_bob", messages.hugeResult));
  await assertAQuietTenantIsServed();
  await eventually(async () => (await metric("charter_memory_held_bytes")) === 0);

  await times(2, (user) => ignore(`ign_batches_${user}`, messages.longAnswers));
  await eventually(async () => (await metric("charter_memory_held_bytes")) > 10e6 && (await metric("charter_backend_in_flight")) === 0);
  await sleep(3000);
  await assertAQuietTenantIsServed();
  assert.ok((await metric("charter_memory_held_bytes")) > 10e6);
  await eventually(async () => (await metric("charter_memory_held_bytes")) === 0, 45);
});

test("unfinished uploads hold only their tenant's share, and none once it is over its rate", async () => {
  await times(18, () => ignore("ign_costly_ann", messages.hugeId, 1));
  await assertAQuietTenantIsServed();
  sockets.forEach((socket) => socket.destroy());
  await eventually(async () => (await send(messages.ping)).status === 429, 30);

  await times(18, () => ignore("ign_costly_ann", messages.hugeId, 1));

  assert.equal(await metric("charter_memory_held_bytes"), 0);
  await assertAQuietTenantIsServed();
});

test("notifications and broken JSON count against the rate", async () => {
  await times(96, () => send(messages.ping));
  const statuses = [];
  for (let round = 0; round < 3; round++) {
    statuses.push((await send(messages.notification)).status, (await send(messages.broken)).status);
  }
  assert.deepEqual(statuses, [202, 400, 202, 400, 429, 429]);
});

test("organisations that fill their backend places leave one for a tenant with none", async () => {
  await times(24, (index) => ignore(`ign_org${index % 4}_user${index}`, messages.slowCalls));
  let before;
  await eventually(() => before === (before = backend.seen.slowCalls) && before >= 500);

  await assertAQuietTenantIsServed();
});

test("a burst of bad keys is held to its sender's limit, and a good key from elsewhere is checked", async () => {
  const guesses = times(400, (index) => send(messages.ping, `ign_bad_${index}`));
  await eventually(() => backend.seen.badKeys >= 100);

  await assertAQuietTenantIsServed({ localAddress: "127.0.0.2" });
  assert.deepEqual(outcomes(await guesses), [401, 429]);
  assert.equal(backend.seen.badKeys, 100);
});

test("behind Nginx with no TRUSTED_PROXIES, one client's bad keys stop only that client", async () => {
  const port = await freePort();
  await startNginx(`server { listen 127.0.0.1:${port}; location / {
    proxy_pass http://127.0.0.1:${server.port}; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for; } }`);
  const guesser = { localAddress: "127.0.0.2", headers: { "X-Forwarded-For": "127.0.0.3" } };
  await times(100, (index) => post(port, `wrong${index}`, messages.ping, guesser));

  assert.equal((await post(port, "ign_acme_ann", getAgent("a"), guesser)).status, 429);
  assert.equal((await post(port, "ign_acme_ann", getAgent("a"), { localAddress: "127.0.0.3" })).outcome, "ok");
});
