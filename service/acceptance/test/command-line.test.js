import assert from "node:assert/strict";
import { test } from "node:test";
import { freePort, jars, run, serve, temporaryFolder } from "../support/processes.js";

for (const name of ["charter", "server", "codegen"]) {
  test(`the ${name} jar answers --help and --version, and exits 2 on misuse`, async () => {
    const [help, version, misuse] = await Promise.all(["--help", "--version", "--nonsense"].map((flag) => run(jars[name], [flag])));

    assert.deepEqual([help.code, version.code, misuse.code], [0, 0, 2]);
    assert.match(help.stdout, /^Usage: /);
    assert.match(version.stdout, /\d+\.\d+\.\d+/);
  });
}

test("a server with bad settings stops and lists them all, with no stack trace", async () => {
  const { code, stderr } = await run(jars.server, [], { NODE_ENV: "production", BACKEND_URL: "backend:3001", PORT: "x" });

  assert.equal(code, 1);
  for (const setting of ["MCP_API_KEY", "BACKEND_URL", "PORT"]) assert.match(stderr, new RegExp(`- ${setting} `));
  assert.doesNotMatch(stderr, /Exception|\tat /);
});

test("the jar alone lists its settings", async () => {
  assert.match((await run(jars.server, ["settings"])).stdout, /BACKEND_URL[^]*PUBLIC_URL/);
});

test("a port that is taken is reported in one line", async () => {
  const first = await serve(jars.server, { BACKEND_URL: `http://127.0.0.1:${await freePort()}`, MCP_API_KEY: "unused" });
  const { code, stdout, stderr } = await run(jars.server, [], { ...first.env, PORT: String(first.port) });

  assert.equal(code, 1);
  assert.match(stdout + stderr, new RegExp(`^Port ${first.port} is in use.*\\n$`));
});

test("a key is printed alone, listed without its secret, and revoked", async () => {
  const env = { DATA_DIR: temporaryFolder() };
  const { stdout } = await run(jars.charter, ["keys", "create", "--org", "acme", "--user", "ann"], env);
  assert.match(stdout, /^ign_[\w-]+\n$/);

  const listed = (await run(jars.charter, ["keys", "list"], env)).stdout;
  assert.ok(!listed.includes(stdout.trim()));
  const [id] = listed.split("\n").find((line) => line.includes("acme/ann")).split(" ");

  assert.equal((await run(jars.charter, ["keys", "revoke", id], env)).code, 0);
  assert.doesNotMatch((await run(jars.charter, ["keys", "list"], env)).stdout, /acme/);
});
