// Standard input and output as the transport, and several processes on one DATA_DIR.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { connect, connectOverStdio } from "../support/clients.js";
import { startEchoModel, endless } from "../support/model.js";
import { createKey, environment, eventually, jars, quickStart, serve, temporaryFolder } from "../support/processes.js";

const model = await startEchoModel();

test("50 concurrent calls get 50 intact lines under a Latin-1 default, a cancelled one none, and it exits", async (t) => {
  const env = environment({ ...model, LANG: "C", MCP_TRANSPORT: "stdio", CATALOGUE: "miadi", DATA_DIR: temporaryFolder() });
  const child = spawn("java", [...quickStart, "-Dfile.encoding=ISO-8859-1", "-jar", jars.charter], { env, stdio: ["pipe", "pipe", "ignore"] });
  t.after(() => child.kill("SIGKILL"));
  const finished = Promise.all([text(child.stdout), once(child, "close")]);
  const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  const call = (id, name, args) => line({ id, method: "tools/call", params: { name, arguments: args } });

  child.stdin.write(call("cancelled", "miadi-openai-request", { prompt: endless.prompt, stream: true }));
  await eventually(() => endless.open === 1);
  child.stdin.write(line({ method: "notifications/cancelled", params: { requestId: "cancelled" } }));
  await eventually(() => endless.open === 0, 20);
  const values = Array.from({ length: 50 }, (_, id) => `é日本🙂 ${id} `.repeat(500));
  child.stdin.end(values.map((value, id) => call(id, "miadi-store-memory", { key: `é日本🙂${id}`, value })).join(""));

  const [output, [code]] = await finished;
  const replies = output.trimEnd().split("\n").map((reply) => JSON.parse(reply)).sort((a, b) => a.id - b.id);
  assert.deepEqual(replies.map(({ result }) => JSON.parse(result.content[0].text).value), values);
  assert.equal(code, 0);
});

test("two stdio clients and the HTTP server share one DATA_DIR, and carry on as each owner exits", async () => {
  const settings = { CATALOGUE: "miadi", DATA_DIR: temporaryFolder() };
  const owner = await connectOverStdio(jars.charter, settings);
  const [second, server] = await Promise.all([connectOverStdio(jars.charter, settings), serve(jars.charter, { DATA_DIR: settings.DATA_DIR })]);
  const http = await connect(`${server.url}/mcp/miadi`, "dev-api-key");
  const read = async (client) => (await client.call("miadi-get-memory", { key: "shared" })).value;

  await owner.call("miadi-store-memory", { key: "shared", value: "from the owner" });
  assert.deepEqual(await Promise.all([second, http].map(read)), ["from the owner", "from the owner"]);

  await owner.client.close();
  await second.call("miadi-store-memory", { key: "shared", value: "from the second" });
  assert.equal(await read(http), "from the second");

  await server.stop("SIGKILL");
  assert.equal(await read(second), "from the second");
});

test("what a stdio client stores is shared, and what a user stores over HTTP is not", async () => {
  const server = await serve(jars.charter);
  const stdio = await connectOverStdio(jars.charter, { CATALOGUE: "miadi", MIADI_USER_ID: "sam", DATA_DIR: server.env.DATA_DIR });
  const ann = await connect(`${server.url}/mcp/miadi`, await createKey(server, "--catalogue", "miadi", "--user", "ann"));

  await stdio.call("miadi-store-memory", { key: "team", value: 1 });
  await ann.call("miadi-store-memory", { key: "diary", value: 2 });

  assert.deepEqual((await ann.call("miadi-scan-keys")).keys, ["diary", "team"]);
  assert.deepEqual((await stdio.call("miadi-scan-keys")).keys, ["team"]);
  await stdio.client.close();
});
