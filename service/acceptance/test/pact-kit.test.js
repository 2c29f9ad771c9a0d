// What a backend team does with the built jars and no checkout.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { renaming } from "../support/pact.js";
import { given } from "../support/plain.js";
import { backend, jars, run, temporaryFolder } from "../support/processes.js";

const settings = { MCP_API_KEY: "secret-of-the-backend" };
const provider = await backend("ignitionrag", settings, { args: ["--pact-states"] });

async function verifyFromAnEmptyFolder(url) {
  const cwd = temporaryFolder();
  copyFileSync(jars.pact, join(cwd, "kit.jar"));
  const args = ["verify", "--catalogue", "ignitionrag", "--url", url, "--state-url", `${provider.url}/pact/states`];
  const result = await run("kit.jar", args, settings, { cwd });
  return { ...result, report: readFileSync(join(cwd, "charter-pact.xml"), "utf8") };
}

test("the kit passes against a separately started backend", async () => {
  const { code, stdout, stderr, report } = await verifyFromAnEmptyFolder(provider.url);

  assert.equal(code, 0, stdout + stderr);
  assert.equal(stderr, "");
  assert.match(report, /<testsuite name="ignitionrag" tests="\d\d+" failures="0" errors="0" skipped="0">/);
});

test("the kit fails, naming the field, when one is renamed", async () => {
  const { code, stdout, report } = await verifyFromAnEmptyFolder(await renaming(provider.url, "publicKey", "embedKey"));

  assert.equal(code, 1);
  assert.match(stdout, /FAILED +read a widget.*\n.*publicKey/);
  assert.match(stdout, /ok +read an agent/);
  assert.match(report, /<failure message="[^"]*publicKey/);
});

test("the kit holds neither a handler nor a backend", () => {
  assert.doesNotMatch(readFileSync(jars.pact, "latin1"), /lib\/charter-(server|app|catalogue|embedded)/);
});

test("check-backend passes on that backend, and finds a renamed field", async () => {
  const args = ["check-backend", "--org", (await given(provider, "a finished run")).organizationId];

  const sound = await run(jars.server, args, { ...settings, BACKEND_URL: provider.url });
  assert.equal(sound.code, 0, sound.stdout + sound.stderr);
  assert.match(sound.stdout, /matching +getExecution \(\S+ \S+\)\n/);

  const broken = await run(jars.server, args, { ...settings, BACKEND_URL: await renaming(provider.url, "graph", "diagram") });
  assert.equal(broken.code, 1);
  assert.match(broken.stdout, /differently shaped getWorkflow .*graph is required/);
});

test("provider states need the service secret", async () => {
  const reply = await fetch(`${provider.url}/pact/states`, { method: "POST", body: '{"state": "an organisation"}' });

  assert.equal(reply.status, 401);
});
