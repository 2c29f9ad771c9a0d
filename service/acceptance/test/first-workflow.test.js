import assert from "node:assert/strict";
import { before, test } from "node:test";
import { connect, eras } from "../support/clients.js";
import { createKey, eventually, jars, serve } from "../support/processes.js";

const documents = {
  "leave.md": "# Leave\n\nEvery employee has 27 days of paid leave a year.",
  "expenses.md": "# Expenses\n\nTrain tickets are refunded within two weeks of a claim.",
  "sécurité.txt": "Les badges perdus doivent être signalés à l'accueil avant midi.",
};

let server, key;
const built = [];

before(async () => {
  server = await serve(jars.charter);
  key = await createKey(server, "--org", "acme");
});

async function buildFirstWorkflow({ call }, name) {
  const { collectionId } = await call("create_collection", { name });
  for (const [filename, content] of Object.entries(documents)) {
    await call("ingest_document", { collectionId, filename, content });
  }
  const { workflowId } = await call("create_workflow", { name });
  const trigger = await call("add_node", { workflowId, nodeType: "trigger.manual" });
  const retrieve = await call("add_node", { workflowId, nodeType: "rag.retrieve", config: { collectionId } });
  const output = await call("add_node", { workflowId, nodeType: "output.response" });
  await call("connect_nodes", { workflowId, sourceNodeId: trigger.nodeId, targetNodeId: retrieve.nodeId });
  await call("connect_nodes", { workflowId, sourceNodeId: retrieve.nodeId, targetNodeId: output.nodeId });
  return { collectionId, workflowId };
}

async function ask({ call }, workflowId, query) {
  const { executionId } = await call("execute_workflow", { workflowId, input: { query } });
  const run = await eventually(async () => {
    const state = await call("get_execution_status", { executionId });
    return !["pending", "running"].includes(state.status) && state;
  });
  assert.equal(run.status, "completed", run.error);
  return { executionId, best: run.output.result[0].content };
}

test("the configuration printed at start works as it stands", async () => {
  await eventually(() => server.output.includes("\n}"));
  const { mcpServers } = JSON.parse(/^\{$[^]*?^\}$/m.exec(server.output)[0]);
  const { url, headers } = mcpServers.ignitionrag;

  const { tools } = await connect(url, headers.Authorization.replace("Bearer ", ""));

  assert.equal(tools.length, 51);
});

for (const era of Object.keys(eras)) {
  test(`a ${era} client builds the first workflow and gets the right passage`, async () => {
    const client = await connect(`${server.url}/mcp`, key, era);
    const { collectionId, workflowId } = await buildFirstWorkflow(client, era);

    const { valid, errors } = await client.call("validate_workflow", { workflowId });
    assert.deepEqual({ valid, errors }, { valid: true, errors: [] });
    assert.match((await ask(client, workflowId, "Que faire d'un badge perdu ?")).best, /accueil/);
    const { executionId, best } = await ask(client, workflowId, "How many days of leave do I get?");
    assert.match(best, /27 days/);
    built.push({ era, collectionId, workflowId, executionId });
  });
}

test("all of it is still there after kill -9", async () => {
  await server.stop("SIGKILL");
  server = await serve(jars.charter, server.env);

  assert.equal(built.length, 2);
  for (const { era, workflowId, executionId } of built) {
    const client = await connect(`${server.url}/mcp`, key, era);
    assert.equal((await client.call("get_execution_status", { executionId })).status, "completed");
    assert.match((await ask(client, workflowId, "When are train tickets refunded?")).best, /two weeks/);
  }
});

test("another organisation sees none of it", async () => {
  const { call, failure } = await connect(`${server.url}/mcp`, await createKey(server, "--org", "rival"));
  const [{ collectionId, workflowId, executionId }] = built;
  const document = { filename: "a.txt", content: "Hello" };

  assert.deepEqual((await call("list_workflows")).workflows, []);
  assert.deepEqual((await call("list_collections")).collections, []);
  assert.deepEqual(await failure("get_workflow", { workflowId }), await failure("get_workflow", { workflowId: "none" }));
  assert.deepEqual(
    await failure("get_execution_status", { executionId }),
    await failure("get_execution_status", { executionId: "none" }),
  );
  assert.deepEqual(
    await failure("ingest_document", { collectionId, ...document }),
    await failure("ingest_document", { collectionId: "none", ...document }),
  );
});
