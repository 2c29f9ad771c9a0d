// Resources, prompts, confirmations and tasks, as the official clients and the Inspector use them on charter.jar.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { createTaskSessionFromClient, resultFromTaskOutcome } from "@modelcontextprotocol/ext-tasks/client";
import { connect, connectOver, eras } from "../support/clients.js";
import { startModel } from "../support/model.js";
import { environment, jars, root, serve, temporaryFolder } from "../support/processes.js";

const MODERN = "2026-07-28";
const key = "dev-api-key";
const authorization = { Authorization: `Bearer ${key}` };

function sample({ type, properties, items, maximum }) {
  if (type === "object") return Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, sample(schema)]));
  if (type === "array") return [sample(items)];
  return type === "string" ? "Thirty days." : (maximum ?? 1);
}

/** A model that always gives the same answer, in whatever shape it is asked for. */
const model = await startModel(({ response_format }) => (response_format ? JSON.stringify(sample(response_format.json_schema.schema)) : "Thirty days."));

const server = await serve(jars.charter, { TOOLS_ENABLED: "default,edit_workflow", ...model });
const url = `${server.url}/mcp`;
const owner = await connect(url, key, MODERN);
const { collectionId } = await owner.call("create_collection", { name: "Leases" });
await owner.call("ingest_document", { collectionId, filename: "lease.txt", content: "The notice period is thirty days." });
const { workflowId } = await owner.call("create_workflow", { name: "Lease questions" });
await owner.call("edit_workflow", {
  workflowId,
  operations: [
    { op: "add_node", ref: "start", nodeType: "trigger.manual" },
    { op: "add_node", ref: "search", nodeType: "rag.retrieve", config: { collectionId } },
    { op: "add_node", ref: "reply", nodeType: "output.response" },
    { op: "connect_nodes", sourceNodeId: "start", targetNodeId: "search" },
    { op: "connect_nodes", sourceNodeId: "search", targetNodeId: "reply" },
  ],
});

for (const era of Object.keys(eras)) {
  test(`a client of ${era} completes an id, reads its resource and gets a prompt`, async () => {
    const { client } = await connect(url, key, era);
    const uri = `ignitionrag://workflows/${workflowId}`;

    const ref = { type: "ref/prompt", name: "diagnose_collection" };
    const { completion } = await client.complete({ ref, argument: { name: "collectionId", value: "lea" } });
    assert.deepEqual(completion.values, [collectionId]);

    const { messages } = await client.getPrompt({ name: ref.name, arguments: { collectionId } });
    assert.ok(messages[0].content.text.includes(collectionId));

    assert.equal((await client.listResources()).resources.find((resource) => resource.uri === uri).title, "Lease questions");
    assert.deepEqual(JSON.parse((await client.readResource({ uri })).contents[0].text), await owner.call("get_workflow", { workflowId }));
  });
}

/** A client whose user answers each form with `answer`. */
async function connectAsking(answer) {
  const transport = new eras[MODERN].Http(new URL(url), { requestInit: { headers: authorization } });
  const asking = await connectOver(transport, MODERN, { capabilities: { elicitation: { form: {} } } });
  asking.client.setRequestHandler("elicitation/create", ({ params }) => answer(params.message));
  return asking;
}

test("a confirmation shows the arguments but no secret, and a dry run needs none", async () => {
  const questions = [];
  const asking = await connectAsking((message) => (questions.push(message), { action: "cancel" }));
  const attachment = { agentId: "agent_1", name: "tickets", url: "https://tickets.example/mcp", token: "swordfish" };

  await asking.call("edit_workflow", { workflowId, dryRun: true, operations: [{ op: "add_node", nodeType: "rag.rerank" }] });
  await asking.failure("attach_mcp_server_to_agent", attachment);

  assert.equal(questions.length, 1);
  assert.match(questions[0], /name: "tickets"/);
  assert.doesNotMatch(questions[0], /swordfish/);
});

test("a destructive call waits for the user's yes", async () => {
  const { skillId } = await owner.call("create_skill", { name: "Cite", instructions: "Quote the clause." });
  const answers = [{ action: "decline" }, { action: "accept", content: { confirm: true } }];
  const asking = await connectAsking(() => answers.shift());

  assert.equal((await asking.failure("delete_skill", { skillId })).code, "NOT_CONFIRMED");
  await owner.call("get_skill", { skillId });

  await asking.call("delete_skill", { skillId });
  assert.equal((await owner.failure("get_skill", { skillId })).code, "NOT_FOUND");
});

/** Calls a tool through the official Tasks client, and gives the result with which its task ends. */
async function followTask(name, args) {
  const methods = [];
  const session = createTaskSessionFromClient(owner.client, {
    endpointId: url,
    v2RequestFraming: {
      protocolVersion: MODERN,
      clientInfo: { name: "charter-acceptance", version: "1" },
      clientCapabilities: { extensions: { "io.modelcontextprotocol/tasks": {} } },
    },
    async rawDispatch({ method, params }) {
      methods.push(method);
      const mirrored = { "MCP-Protocol-Version": MODERN, "Mcp-Method": method, "Mcp-Name": params.name ?? params.taskId ?? "" };
      const response = await fetch(url, {
        method: "POST",
        headers: { ...authorization, ...mirrored, "Content-Type": "application/json" },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      });
      const { result, error } = await response.json();
      return error ? { kind: "error", error } : { kind: "result", result };
    },
  });
  const { outcome } = await (await session.callTool(name, args)).settle();
  await session.close();
  const result = resultFromTaskOutcome(outcome);
  assert.ok(methods.includes("tasks/get") && !result.isError, JSON.stringify(result));
  return result.structuredContent;
}

test("an execution, an evaluation and a deep chat are tasks that end with their results", async () => {
  const query = "What is the notice period?";
  const { agentId } = await owner.call("create_agent", { name: "Legal", collectionId });

  const run = await followTask("execute_workflow", { workflowId, input: { query } });
  assert.match(JSON.stringify(run.output), /thirty days/);

  const chat = await followTask("chat_with_agent", { agentId, query, depth: "deep" });
  assert.equal(chat.answer, "Thirty days.");

  const evaluation = await followTask("evaluate_collection", { collectionId, goldenSet: [{ query, expectedKeywords: ["thirty"] }] });
  assert.equal(evaluation.retrievalHitRate, 1);
});

for (const [catalogue, era, listed, tool, toolArguments, expected] of [
  ["ignitionrag", "modern", 52, "get_node_definition", ["nodeType=rag.retrieve"], /collectionId/],
  ["miadi", "legacy", 26, "miadi-store-memory", ["key=greeting", "value=bonjour"], /greeting/],
]) {
  test(`the Inspector's CLI lists and calls the tools of ${catalogue}`, async () => {
    const inspect = async (...args) => {
      const connection = ["--transport", "http", "--protocol-era", era, "--header", `Authorization: Bearer ${key}`];
      const inspector = join(root, "service/acceptance/node_modules/.bin/mcp-inspector");
      const env = environment({ HOME: temporaryFolder() });
      return JSON.parse((await promisify(execFile)(inspector, ["--cli", `${url}/${catalogue}`, ...connection, ...args], { env })).stdout);
    };

    assert.equal((await inspect("--method", "tools/list", "--strict")).tools.length, listed);
    const result = await inspect("--method", "tools/call", "--tool-name", tool, "--tool-arg", ...toolArguments);
    assert.match(JSON.stringify(result.structuredContent), expected);
  });
}
