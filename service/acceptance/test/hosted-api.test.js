// IgnitionRAG's public API, as the embedded backend answers it: through Charter with only a key, and from the vendor's SDK.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IgnitionAI } from "@ignitionai/sdk";
import { connect, connectOverStdio } from "../support/clients.js";
import { startModel } from "../support/model.js";
import { bearer, callTool } from "../support/plain.js";
import { backend, createKey, jars, serve, temporaryFolder } from "../support/processes.js";
import { signIn, withKey } from "../support/sign-in.js";

const answer = "Refunds take fourteen days.";
const model = await startModel(() => answer);
const platform = await backend("ignitionrag", { MCP_API_KEY: "never-given-to-charter", ...model });
const hosted = { IGNITIONRAG_API: "public", BACKEND_URL: platform.url };
const [server, acme, other] = await Promise.all([
  serve(jars.server, hosted),
  createKey(platform, "--org", "acme"),
  createKey(platform, "--org", "other"),
]);
const url = `${server.url}/mcp`;
const names = async (client) => (await client.call("list_workflows")).workflows.map(({ name }) => name);

test("a key reaches its own data over HTTP, OAuth and stdio, and a run answers with its output", async () => {
  const client = await connect(url, acme);
  const { workflowId } = await client.call("create_workflow", { name: "Echo" });
  const add = async (nodeType) => (await client.call("add_node", { workflowId, nodeType })).nodeId;
  await client.call("connect_nodes", { workflowId, sourceNodeId: await add("trigger.manual"), targetNodeId: await add("output.response") });

  const run = await client.call("execute_workflow", { workflowId, input: { query: "Hello" } });

  assert.equal(run.status, "completed");
  assert.match(JSON.stringify(run.output), /Hello/);
  assert.deepEqual(await names(await signIn(url, withKey(acme))), ["Echo"]);
  assert.deepEqual(await names(await connectOverStdio(jars.server, { ...hosted, IGNITIONRAG_API_KEY: acme, DATA_DIR: temporaryFolder() })), ["Echo"]);
  assert.deepEqual(await names(await connect(url, other)), []);
  assert.equal((await callTool(url, "ign_made-up", "list_workflows")).status, 401);
  assert.equal((await fetch(`${server.url}/health`)).status, 200);
});

test("the public routes have no versions, no read of one skill, and no way into another tenant", async () => {
  const send = (path, key, headers) => fetch(platform.url + path, { headers: { ...bearer(key), ...headers } });
  const client = await connect(url, acme);
  const { agentId } = await client.call("create_agent", { name: "Private" });
  const { skillId } = await client.call("create_skill", { name: "Cite" });

  const own = await send(`/api/agents/${agentId}`, acme);
  assert.deepEqual([own.status, own.headers.get("ETag")], [200, null]);
  assert.equal((await send(`/api/agents/skills/${skillId}`, acme)).status, 404);
  assert.equal((await send(`/api/agents/${agentId}`, other, { "X-MCP-Organization-Id": "acme" })).status, 404);
  assert.equal((await send(`/api/internal/mcp/agents/${agentId}`, acme, { "X-MCP-Organization-Id": "acme" })).status, 401);
  assert.equal((await send("/api/agents", platform.env.MCP_API_KEY)).status, 401);
});

test("the vendor's SDK works against the same routes", async () => {
  const sdk = new IgnitionAI({ apiKey: other, baseURL: platform.url, maxRetries: 0 });
  const { id: collectionId } = await sdk.collections.create({ name: "Help" });
  await sdk.collections.update(collectionId, { name: "Help desk" });
  assert.deepEqual((await sdk.collections.list({ includeShared: true })).map(({ name }) => name), ["Help desk"]);
  assert.equal((await sdk.ingest.document({ collectionId, filename: "refunds.md", content: answer })).chunksCount, 1);
  assert.equal((await sdk.collections.search(collectionId, { query: "refund" })).results[0].content, answer);

  const { id } = await sdk.agents.create({ name: "Support", collectionId, enabledBuiltinTools: [] });
  await sdk.agents.update(id, { topK: 3 });
  assert.equal((await sdk.agents.get(id)).topK, 3);
  assert.equal((await sdk.agentChat.stream(id, { query: "How long do refunds take?", sessionId: "one" }).getFullResponse()).text, answer);

  await sdk.agents.delete(id);
  assert.deepEqual(await sdk.agents.list(), []);
  await assert.rejects(sdk.agents.get(id), { status: 404 });
  await assert.rejects(new IgnitionAI({ apiKey: "ign_made-up", baseURL: platform.url }).agents.list(), { status: 401 });
});
