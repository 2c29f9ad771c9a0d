import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { eventually, jars, serve } from "../support/processes.js";
import { listen } from "../support/servers.js";

const SECTIONS = 8;
const WRITERS = 3;

/** Every chunk of a document holds a word that no other document has. */
const marker = (number) => `marker${number}x`;
const document = (number) => ({
  filename: `${number}.md`,
  content: Array.from({ length: SECTIONS }, (_, part) => `# Part ${part}\nThis holds ${marker(number)}.`).join("\n"),
});

test("after kill -9 in mid-ingestion and mid-run, nothing acknowledged is lost and nothing is half there", async () => {
  const called = Promise.withResolvers();
  const silent = await listen(called.resolve);

  const killed = await serve(jars.charter, { OUTBOUND_ALLOWED_HOSTS: "127.0.0.1", TOOLS_ENABLED: "default,extras" });
  const before = await connect(`${killed.url}/mcp`, "dev-api-key");
  const { collectionId } = await before.call("create_collection", { name: "Crash" });

  const acknowledged = [];
  let sent = 0;
  const ingestUntilKilled = async () => {
    for (;;) {
      const number = sent++;
      await before.call("ingest_document", { collectionId, ...document(number) });
      acknowledged.push(document(number).filename);
    }
  };
  const writers = Array.from({ length: WRITERS }, ingestUntilKilled);
  const writing = Promise.all(writers);
  await Promise.race([writing, eventually(() => acknowledged.length >= WRITERS)]);

  const executionId = await startRunThatCalls(before, silent);
  await called.promise;
  await killed.stop("SIGKILL");
  await Promise.allSettled(writers);
  assert.equal(sent, acknowledged.length + WRITERS);

  const server = await serve(jars.charter, killed.env);
  const { call } = await connect(`${server.url}/mcp`, "dev-api-key");

  const run = await call("get_execution_status", { executionId });
  assert.equal(run.status, "failed");

  const stored = await allDocuments(call, collectionId);
  assert.deepEqual(acknowledged.filter((filename) => !stored.has(filename)), []);
  for (let number = 0; number < sent; number++) {
    const { filename } = document(number);
    const { results } = await call("search_collection", { collectionId, query: marker(number), limit: 20 });
    const found = results.filter((passage) => passage.source === filename).length;
    assert.deepEqual([stored.get(filename) ?? 0, found], stored.has(filename) ? [SECTIONS, SECTIONS] : [0, 0], filename);
  }

  // A client cannot know what became of a call that got no answer, so sending it again must be safe.
  for (let number = 0; number < sent; number++) await call("ingest_document", { collectionId, ...document(number) });
  assert.equal((await call("list_collections")).collections[0].documentCount, sent);
});

async function startRunThatCalls({ call }, url) {
  const { workflowId } = await call("create_workflow", { name: "Waits" });
  const add = async (nodeType, config) => (await call("add_node", { workflowId, nodeType, config })).nodeId;
  const trigger = await add("trigger.manual", {});
  const request = await add("tool.http", { url, timeoutSeconds: 120 });
  const output = await add("output.response", {});
  await call("connect_nodes", { workflowId, sourceNodeId: trigger, targetNodeId: request });
  await call("connect_nodes", { workflowId, sourceNodeId: request, targetNodeId: output });
  return (await call("execute_workflow", { workflowId })).executionId;
}

/** Chunk counts by filename. */
async function allDocuments(call, collectionId, offset = 0) {
  const { documents, truncated } = await call("list_collection_documents", { collectionId, offset });
  const rest = truncated ? await allDocuments(call, collectionId, truncated.nextOffset) : [];
  return new Map([...documents.map((one) => [one.filename, one.chunksCount]), ...rest]);
}
