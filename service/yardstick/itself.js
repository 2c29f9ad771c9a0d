// Measures the built charter-server.jar against itself: other ways to run it, and larger inputs. Needs wrk and nginx.
// Usage: node itself.js
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agent, BACKEND, call, file, getAgent, inTurn, load, report, run, scratch, send, start, startBackend, unpack } from "./rig.js";

const WARM_SECONDS = 40;
const ROUNDS = 11;
const perSecond = (figures) => figures.perSecond;

/** A valid workflow that is one long chain. */
function chain(size) {
  const node = (index, type, config = {}) => ({ id: `n${index}`, type, position: { x: index, y: 0 }, data: { label: `Step ${index}`, config } });
  const steps = Array.from({ length: size - 2 }, (_, index) => node(index + 1, "transform.template", { template: "{{input}}" }));
  const nodes = [node(0, "trigger.manual"), ...steps, node(size - 1, "output.response")];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `e${index}`, source: `n${index}`, target: id }));
  return { id: `wf${size}`, name: "Chain", graph: { nodes, edges } };
}

/** A description of `size` operations, of which the one in the middle is `get_agent`. */
function description(size) {
  const properties = Object.fromEntries(Object.entries(agent).map(([name, value]) => [name, typeof value === "string" ? { type: "string" } : {}]));
  const operation = (name) => ({
    operationId: `get_${name}`,
    parameters: [{ name: "agentId", in: "path", required: true, schema: { type: "string" } }],
    responses: { 200: { description: "It", content: { "application/json": { schema: { type: "object", properties } } } } },
  });
  const names = Array.from({ length: size }, (_, index) => (index === size >> 1 ? "agent" : `thing${index}`));
  const paths = Object.fromEntries(names.map((name) => [`/${name}s/{agentId}`, { get: operation(name) }]));
  return { openapi: "3.0.3", info: { title: "Things", version: "1" }, paths };
}

async function accessToken(server) {
  const post = (path, body, headers) => fetch(new URL(path, server.url), { method: "POST", body, headers, redirect: "manual" });
  const metadata = { redirect_uris: ["http://localhost/callback"], token_endpoint_auth_method: "none" };
  const { client_id } = await (await post("/oauth/register", JSON.stringify(metadata))).json();
  const code_verifier = "v".repeat(43);
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const page = await fetch(`${server.url}oauth/authorize?${new URLSearchParams({ client_id, response_type: "code", code_challenge, code_challenge_method: "S256" })}`);
  const form = new URLSearchParams({ sign_in: /name="sign_in" value="(.*?)"/.exec(await page.text())[1], decision: "approve", key: "ign_yardstick" });
  const approved = await post("/oauth/authorize", form, { Cookie: page.headers.get("Set-Cookie").split(";")[0] });
  const code = new URL(approved.headers.get("Location")).searchParams.get("code");
  return (await (await post("/oauth/token", new URLSearchParams({ grant_type: "authorization_code", client_id, code, code_verifier }))).json()).access_token;
}

/** Warms each `[server, work]` up, over several sets of connections, and then loads them in turn. */
async function loadInTurn(cases, warmSeconds) {
  const loads = (seconds) => Object.fromEntries(Object.entries(cases).map(([name, [server, work]]) => [name, () => load(server, work, seconds)]));
  await inTurn(4, loads(warmSeconds / 4));
  return inTurn(ROUNDS, loads(1));
}

async function waysToRun(built, { folder, command }) {
  const served = await start([...command, "serve", file("../../contracts/ignitionrag")], getAgent);
  const classes = `${file("../server/target/test-classes")}:${folder}/lib/*`;
  const flags = `@${file("../deploy/jvm.options")}`;
  const host = await start(["java", flags, "-cp", classes, "dev.chartermcp.yardstick.Host"], getAgent, { path: "/mcp" });
  const figures = await loadInTurn({ served: [served, getAgent], built: [built, getAgent], host: [host, getAgent] }, WARM_SECONDS);
  report("Calls a second, served against built", figures, "served", "built", perSecond);
  report("Calls a second, in a host application against the jar", figures, "host", "built", perSecond);
  await Promise.all([served.stop(), host.stop()]);
}

async function catalogueSizes({ command }) {
  const cases = {};
  for (const size of [700, 50]) {
    const source = join(scratch, `things${size}.json`);
    writeFileSync(source, JSON.stringify(description(size)));
    const [key] = /\bchk_\S+/.exec(await run(...command, "keys", "create", "--catalogue", `things${size}`, "--user", "user_1"));
    const work = { ...getAgent, key };
    cases[size] = [await start([...command, "serve", source, "--url", BACKEND], work), work];
  }
  report("Calls a second, among 700 tools against 50", await loadInTurn(cases, WARM_SECONDS), 700, 50, perSecond);
  await Promise.all(Object.values(cases).map(([server]) => server.stop()));
}

async function credentials(built) {
  const figures = await loadInTurn({ token: [built, { ...getAgent, key: await accessToken(built) }], key: [built, getAgent] }, 12);
  report("Calls a second, with an OAuth token against a key", figures, "token", "key", perSecond);
}

/** An agent with `kilobytes` of small objects, as lists and records have them. */
function agentOf(kilobytes) {
  const resource = (_, index) => ({ type: "collection", id: `col_${1000 + index}`, name: `Supplier contracts of the region ${1000 + index}` });
  const count = (kilobytes * 1000 - JSON.stringify(agent).length) / (JSON.stringify(resource(null, 0)).length + 1);
  return { ...agent, resources: Array.from({ length: Math.round(count) }, resource) };
}

async function replySizes(built) {
  const cases = Object.fromEntries([30, 3].map((size) => [size, [built, call("get_agent", { agentId: `kb${size}` }, agentOf(size).resources.at(-1).name)]]));
  report("CPU in µs, for a reply of 30 KB against 3 KB", await loadInTurn(cases, 8), 30, 3, (figures) => figures.cpuMicros);
}

async function graphSizes(built) {
  for (const [tool, args] of [["validate_workflow"], ["add_node", { nodeType: "transform.template" }]]) {
    const timed = (size) => async () => {
      const began = performance.now();
      await send(built, call(tool, { workflowId: `wf${size}`, ...args }, "structuredContent"));
      return performance.now() - began;
    };
    const figures = await inTurn(250, { large: timed(1000), small: timed(100) });
    report(`${tool} in ms, on 1,000 nodes against 100`, figures.slice(-101), "large", "small");
  }
}

startBackend({
  "/kb30$": agentOf(30),
  "/kb3$": agentOf(3),
  "/validate$": { valid: true, errors: [], warnings: [] },
  "/workflows/wf100$": chain(100),
  "/workflows/wf1000$": chain(1000),
});
const unpacked = await unpack("--serve");
const built = await start(unpacked.command, getAgent);
await waysToRun(built, unpacked);
await credentials(built);
await replySizes(built);
await graphSizes(built);
await built.stop();
await catalogueSizes(unpacked);
process.exit(0);
