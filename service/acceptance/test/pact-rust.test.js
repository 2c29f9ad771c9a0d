// The built-in pacts under the verifier that a TypeScript team has: Pact's Rust core, as Pact JS uses it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { replacing, verifyInRust } from "../support/pact.js";
import { backend, jars, run, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const credential = "secret-of-the-backend";

async function prepare(catalogue, setting) {
  const [provider, exported] = await Promise.all([
    backend(catalogue, { [setting]: credential }, { args: ["--pact-states"] }),
    run(jars.pact, ["export", "--catalogue", catalogue, "--out", temporaryFolder()], { [setting]: credential }),
  ]);
  assert.equal(exported.code, 0, exported.stderr);
  // A pact holds no credential, so the states give it.
  const states = await listen(async (request, response) => {
    const headers = { Authorization: `Bearer ${credential}`, "Content-Type": "application/json" };
    const reply = await fetch(`${provider.url}/pact/states`, { method: "POST", headers, body: await buffer(request) });
    response.writeHead(reply.status, { "Content-Type": "application/json" });
    response.end(JSON.stringify({ ...(await reply.json()), credential }));
  });
  const file = exported.stdout.trim();
  return { url: provider.url, states, file, pact: JSON.parse(readFileSync(file, "utf8")) };
}

const catalogues = { ignitionrag: await prepare("ignitionrag", "MCP_API_KEY"), miadi: await prepare("miadi", "EH_TOKEN") };

for (const [name, { url, states, file, pact }] of Object.entries(catalogues)) {
  test(`every interaction of ${name} passes`, async (t) => {
    const report = await verifyInRust(file, url, states);

    assert.deepEqual(report.errors, []);
    assert.equal(report.result, true);
    assert.equal(report.interactionResults.filter(({ result }) => result === "OK").length, pact.interactions.length);
    assert.ok(!JSON.stringify(pact).includes(credential));
    t.diagnostic(`${pact.interactions.length} interactions`);
  });
}

/** The names of those of IgnitionRAG's `chosen` interactions that fail once its replies have changed. */
async function failing(chosen, text, other) {
  const { url, states, pact } = catalogues.ignitionrag;
  const file = join(temporaryFolder(), "some.json");
  writeFileSync(file, JSON.stringify({ ...pact, interactions: chosen }));
  return (await verifyInRust(file, await replacing(url, text, other), states)).errors.map((error) => JSON.stringify(error));
}

test("a stream that lacks a kind of event fails", async () => {
  const streams = catalogues.ignitionrag.pact.interactions.filter(({ response }) => response.headers?.["Content-Type"] === "text/event-stream");

  assert.ok(streams.length > 0);
  assert.equal((await failing(streams, /^event:.*$/gm, "event: other")).length, streams.length);
});

test("an example's interaction fails, naming the field, when one is renamed", async () => {
  const example = catalogues.ignitionrag.pact.interactions.filter(({ description }) => description === "get_agent: One agent");

  assert.match((await failing(example, '"name":', '"title":')).join(), /missing the following keys: name/);
});
