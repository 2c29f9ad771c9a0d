// The official client calls every IgnitionRAG tool with the examples from its contract, in each platform mode and through each API.
// The client itself checks each result against the listed output schema.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { startModel } from "../support/model.js";
import { backend, createKey, jars, root, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const answer = "The notice period is three months.";

const page = await listen((request, response) => response.setHeader("Content-Type", "text/html").end("<p>Invoices are due in thirty days.</p>"));

/** It knows one answer and one research plan. */
const model = await startModel(({ messages }) =>
  messages.some((message) => message.content?.includes('"tasks"')) ? JSON.stringify({ tasks: ["What is the notice period?"] }) : answer);

/** A resources file with the one database that the connector tools' examples read. */
function resourcesFile() {
  const folder = temporaryFolder();
  const database = new DatabaseSync(join(folder, "shop.db"));
  database.exec("CREATE TABLE suppliers (name TEXT); INSERT INTO suppliers VALUES ('Acme')");
  database.close();
  writeFileSync(join(folder, "resources.json"), JSON.stringify({ dataConnectors: [{ id: "shop", path: "shop.db" }] }));
  return join(folder, "resources.json");
}

const MCP_API_KEY = "service-key-of-this-test";
const platform = await backend("ignitionrag", {
  MCP_API_KEY,
  ...model,
  RESOURCES_FILE: resourcesFile(),
  OUTBOUND_ALLOWED_HOSTS: "127.0.0.1",
});
const key = await createKey(platform, "--org", "acme");

/** Calls tools with arguments in which `wf_1` and the like stand for real things, each made when first needed. */
function workspace(session) {
  const ids = {};
  const made = async (tool, args, field) => (await call(tool, args))[field];
  const node = (nodeType, config) => made("add_node", { workflowId: "wf_1", nodeType, config }, "nodeId");
  const edge = (sourceNodeId, targetNodeId) =>
    made("connect_nodes", { workflowId: "wf_1", sourceNodeId, targetNodeId }, "edgeId");
  const recipes = {
    async col_1() {
      const collectionId = await made("create_collection", { name: "Contracts" }, "collectionId");
      await call("ingest_document", { collectionId, filename: "acme.md", content: answer });
      return collectionId;
    },
    doc_1: async () => (await made("list_collection_documents", { collectionId: "col_1" }, "documents"))[0].id,
    agent_1: () => made("create_agent", { name: "Legal", collectionId: "col_1" }, "agentId"),
    connector_1: async () => (await made("list_data_connectors", {}, "connectors"))[0].id,
    skill_1: () => made("create_skill", { name: "Cite" }, "skillId"),
    widget_1: () => made("create_widget", { name: "Help", agentId: "agent_1" }, "widgetId"),
    eval_1: () => made("evaluate_collection", { collectionId: "col_1", goldenSet: [{ query: "Notice?" }] }, "evaluationId"),
    wf_1: () => made("create_workflow", { name: "Search" }, "workflowId"),
    node_1: () => node("trigger.manual"),
    node_2: () => node("rag.retrieve", { collectionId: "col_1" }),
    node_3: () => node("output.response"),
    edge_1: () => edge("node_1", "node_2"),
    edge_2: () => edge("node_2", "node_3"),
    exec_1: () => made("execute_workflow", { workflowId: "wf_1", input: { query: "notice" } }, "executionId"),
    async trace_1() {
      await call("get_execution_status", { executionId: "exec_1", waitSeconds: 45 });
      return (await made("list_traces", { workflowId: "wf_1" }, "traces"))[0].id;
    },
  };

  async function call(tool, args) {
    const text = JSON.stringify(args);
    const wiring = tool === "execute_workflow" ? ["edge_1", "edge_2"] : [];
    for (const name of [...wiring, ...(text.match(/\b[a-z]+_\d\b/g) ?? [])]) ids[name] ??= await recipes[name]();
    return session.call(tool, JSON.parse(text, (field, value) => (field === "url" ? page : (ids[value] ?? value))));
  }
  return { call };
}

const ways = [
  ["in license mode", { MCP_API_KEY, PLATFORM_MODE: "license" }, { listed: 51, connectors: 2 }],
  ["in saas mode", { MCP_API_KEY, PLATFORM_MODE: "saas" }, { listed: 50, connectors: 0 }],
  ["through the public API", { IGNITIONRAG_API: "public" }, { listed: 40, connectors: 0 }],
];

for (const [way, settings, { listed, connectors }] of ways) {
  test(`every tool succeeds ${way}`, async (t) => {
    const server = await serve(jars.server, { BACKEND_URL: platform.url, TOOLS_ENABLED: "default,extras,connectors", ...settings });
    const session = await connect(`${server.url}/mcp`, key);
    const contracts = session.tools.map(({ name }) =>
      JSON.parse(readFileSync(join(root, "contracts/ignitionrag/tools", `${name}.json`))),
    );

    assert.equal(session.client.transport.protocolVersion, "2025-11-25");
    assert.equal(contracts.filter(({ toolset }) => !["extras", "connectors"].includes(toolset)).length, listed);
    assert.equal(contracts.filter(({ toolset }) => toolset === "connectors").length, connectors);
    for (const { name, examples } of contracts) {
      await t.test(name, async () => {
        for (const example of examples.filter(({ error }) => !error)) await workspace(session).call(name, example.arguments);
      });
    }
    await server.stop();
  });
}
