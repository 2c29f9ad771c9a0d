// charter-server.jar with only Miadi's settings, in front of a backend that runs separately.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/clients.js";
import { backend, createKey, eventually, jars, run, serve } from "../support/processes.js";

const EH_TOKEN = "token-of-the-tests";
const miadi = await backend("miadi", { EH_TOKEN });
const server = await serve(jars.server, {
  EH_API_URL: miadi.url,
  EH_TOKEN,
  MIADI_TOOLS_ENABLED: " Forge , MIADI-GET-MEMORY,miadi-store-memory",
  TOOLS_DISABLED: "miadi-store-memory",
  READ_ONLY: "true",
});
const key = await createKey(server, "--catalogue", "miadi", "--user", "ann");

test("it is a Miadi server at the root URL too", async () => {
  assert.match(key, /^chk_/);
  for (const path of ["/", "/mcp", "/mcp/jsonrpc", "/mcp/miadi"]) {
    const ann = await connect(server.url + path, key);
    assert.equal((await ann.call("miadi-get-forge-state")).isOpen, false);
  }
  await assert.rejects(connect(server.url, EH_TOKEN), { code: 401 });
});

test("a tool that is not listed cannot be called, and the backend sees nothing", async () => {
  const ann = await connect(server.url, key);
  assert.deepEqual(ann.tools.map(({ name }) => name), ["miadi-get-memory", "miadi-get-forge-state", "miadi-get-glyph-map"]);

  const hidden = { "miadi-store-memory": { key: "a", value: 1 }, "miadi-update-forge-state": { state: true }, "miadi-scan-keys": {} };
  for (const [name, args] of Object.entries(hidden)) await assert.rejects(ann.client.callTool({ name, arguments: args }), { code: -32602 });

  assert.equal((await ann.failure("miadi-get-memory", { key: "a" })).code, "NOT_FOUND");
  assert.equal((await ann.call("miadi-get-forge-state")).isOpen, false);
});

test("an unknown name in a selection stops the start and suggests the nearest", async () => {
  const { code, stderr } = await run(jars.server, [], { ...server.env, MIADI_TOOLS_DISABLED: "memroy" });

  assert.equal(code, 1);
  assert.match(stderr, /MIADI_TOOLS_DISABLED names "memroy".*Did you mean "memory"/);
});

test("check-backend passes on it, and sends no read that may consume something", async () => {
  const { code, stdout, stderr } = await run(jars.server, ["check-backend", "--user", "ann"], server.env);

  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /matching +getForgeState /);
  assert.match(stdout, /not tried +getAgentEvents /);
});

test("/miadi/health follows the backend", async () => {
  const status = async () => (await fetch(`${server.url}/miadi/health`)).status;
  assert.equal(await status(), 200);

  await miadi.stop();

  await eventually(async () => (await status()) === 503, 10);
});
