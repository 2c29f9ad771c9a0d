import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { eventually, jars, run, serve, temporaryFolder } from "../support/processes.js";

test("the demo answers its own prompts with no model, and a second start adds nothing", async () => {
  const first = await serve(jars.charter, {}, ["demo"]);
  assert.equal(first.output.match(/^ {2}\d\. /gm).length, 3);
  await first.stop();
  const server = await serve(jars.charter, first.env, ["demo"]);
  const { call } = await connect(`${server.url}/mcp`, "dev-api-key");

  const { collections } = await call("list_collections");
  const { workflows } = await call("list_workflows");
  assert.deepEqual([collections.length, collections[0].documentCount, workflows.length], [1, 3, 1]);

  const ask = async (query) => {
    const { executionId } = await call("execute_workflow", { workflowId: workflows[0].id, input: { query } });
    const finished = async () => (await call("get_execution_status", { executionId })).output?.result;
    return (await eventually(finished))[0].content;
  };
  assert.match(await ask("What do I do about a flat tyre?"), /repair kit/);
  assert.match(await ask("que se passe-t-il en cas de vol ?"), /dépose plainte/);
  assert.match(await ask("price of a tandem for a week"), /bike: Tandem;.*week: 130 euros/);
});

test("the demo never writes to a real backend", async () => {
  const real = { DATA_DIR: temporaryFolder(), BACKEND_URL: "http://backend.invalid", MCP_API_KEY: "key" };
  const { code, stderr } = await run(jars.charter, ["demo"], real);

  assert.equal(code, 1);
  assert.match(stderr, /embedded IgnitionRAG backend only/);
});
