// The official conformance suite, against charter-server.jar with the test catalogue added to its class path.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { startBackend } from "../conformance/backend.js";
import { startProxy } from "../conformance/proxy.js";
import { jars, root, run, serve, serverWithTestCatalogue, temporaryFolder } from "../support/processes.js";

const suite = join(root, "service/acceptance/node_modules/@modelcontextprotocol/conformance");
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const exceptions = readJson(new URL("../conformance/exceptions.json", import.meta.url));

const backend = { CONFORMANCE_URL: await startBackend(), CONFORMANCE_TOKEN: "secret-of-the-conformance-backend" };
const server = await serve(serverWithTestCatalogue, { ALLOW_DEV_KEY: "true", ...backend });
const url = `${await startProxy(server.port, "dev-api-key")}/mcp`;

/** Runs a revision's scenarios, and gives a function from a scenario to what is wrong with it, if anything. */
async function runSuite(revision) {
  const output = temporaryFolder();
  const args = ["server", "--url", url, "--requirements", revision, "--output-dir", output];
  // It exits with 1 for the known exceptions too, so the verdict is read from its files.
  await promisify(execFile)(process.execPath, [join(suite, "dist/index.js"), ...args], { maxBuffer: Infinity }).catch(() => {});
  return (scenario) => {
    const folder = readdirSync(output).find((name) => new RegExp(`^server-${scenario}-\\d{4}-`).test(name));
    const checks = readJson(join(output, folder, "checks.json"));
    const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
    if (faults.length > 0) return faults.map((check) => `${check.id}: ${check.errorMessage}`).join("\n");
    return checks.some(({ status }) => status === "SUCCESS") ? undefined : "nothing was checked";
  };
}

function requiredBy(revision) {
  const [, list] = /^server:\n((?: {2}- .*\n)+)/m.exec(readFileSync(join(suite, `requirements/${revision}.yaml`), "utf8"));
  return list.match(/[\w-]{2,}/g);
}

const faultOf = {};

for (const [revision, total] of [["2026-07-28", 37], ["2025-11-25", 30]]) {
  const excepted = Object.keys(exceptions[revision]);

  test(`${total - excepted.length} of the ${total} scenarios of ${revision} pass, and only the listed exceptions do not`, async () => {
    faultOf[revision] = await runSuite(revision);
    const required = requiredBy(revision);
    const failed = required.filter(faultOf[revision]);

    assert.equal(required.length, total);
    assert.deepEqual(failed.toSorted(), excepted.toSorted(), failed.map((name) => `${name}: ${faultOf[revision](name)}`).join("\n"));
  });
}

test("the unscored scenarios on headers, and on the parts of Tasks that Charter has, pass", () => {
  const tasks = ["capability-negotiation", "wire-fields", "request-state-removal", "request-headers"].map((name) => `tasks-${name}`);

  for (const scenario of ["http-header-validation", ...tasks]) assert.equal(faultOf["2026-07-28"](scenario), undefined);
});

test("neither shipped jar has the test catalogue", async () => {
  for (const jar of [jars.server, jars.charter]) {
    const { code, stderr } = await run(jar, ["check-config"], { NODE_ENV: "production", ...backend });
    assert.equal(code, 1);
    assert.match(stderr, /No backend is configured/);
  }
});
