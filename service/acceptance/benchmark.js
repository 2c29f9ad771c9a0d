// Measures charter-server.jar against itself: tokens against keys, large graphs against small, and start-up as shipped
// against a plain `java -jar`. Needs nginx and wrk. Usage: node benchmark.js
import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const [BACKEND_PORT, PORT] = [18201, 18202];
const ORIGIN = `http://127.0.0.1:${PORT}`;
const KEY = "ign_benchmark";
const SIZES = [100, 1000];

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const run = promisify(execFile);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const scratch = mkdtempSync(join(tmpdir(), "charter-benchmark-"));
const children = [];
process.on("exit", () => {
  children.forEach((child) => child.kill());
  rmSync(scratch, { recursive: true, force: true });
});

/** A valid workflow that is one long chain. */
function chain(size) {
  const node = (index, type, config = {}) => ({ id: `n${index}`, type, position: { x: index, y: 0 }, data: { label: `Step ${index}`, config } });
  const steps = Array.from({ length: size - 2 }, (_, index) => node(index + 1, "transform.template", { template: "{{input}}" }));
  const nodes = [node(0, "trigger.manual"), ...steps, node(size - 1, "output.response")];
  const edges = nodes.slice(1).map(({ id }, index) => ({ id: `e${index}`, source: `n${index}`, target: id }));
  return { id: `wf${size}`, name: "Chain", graph: { nodes, edges } };
}

/** Canned replies, so that only the adapter is measured. Nginx answers a write to a file with the file. */
function startBackend() {
  const canned = (path, reply) => `location ~ ${path} { return 200 '${JSON.stringify(reply)}'; }`;
  const graphs = SIZES.map((size) => {
    writeFileSync(join(scratch, `wf${size}`), JSON.stringify(chain(size)));
    return `location ~ /workflows/wf${size}$ { error_page 405 =200 /wf${size}; rewrite ^ /wf${size} break; }`;
  });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${scratch};`);
  writeFileSync(join(scratch, "nginx.conf"), `daemon off; master_process off; pid ${scratch}/pid; events {}
    http { access_log off; ${temporary.join(" ")} keepalive_requests 10000000; default_type application/json;
      server { listen 127.0.0.1:${BACKEND_PORT}; root ${scratch};
        ${canned("/validate-key$", { organizationId: "acme", userId: "ann", scopeType: "user" })}
        ${canned("/agents/", { id: "a", name: "Legal", systemPrompt: "Cite the clause. ".repeat(40) })}
        ${canned("/validate$", { valid: true, errors: [], warnings: [] })}
        ${graphs.join("\n")} } }`);
  children.push(spawn("nginx", ["-e", "/dev/null", "-c", join(scratch, "nginx.conf")], { stdio: "inherit" }));
}

const headersFor = (credential) => ({
  Authorization: `Bearer ${credential}`,
  "Content-Type": "application/json",
  "MCP-Protocol-Version": "2025-11-25",
});
const bodyFor = (name, args) => JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });

async function timeCall(name, args) {
  const began = performance.now();
  const reply = await (await fetch(ORIGIN, { method: "POST", headers: headersFor(KEY), body: bodyFor(name, args) })).text();
  if (!reply.includes('"structuredContent"')) throw new Error(reply);
  return performance.now() - began;
}

/** Starts a server, and resolves once it has answered a tool call. */
async function startServer(javaArguments) {
  const env = { PATH: process.env.PATH, PORT, DATA_DIR: scratch, RATE_LIMIT_MAX: "1000000000", MCP_API_KEY: "benchmark" };
  const began = performance.now();
  const child = spawn("java", javaArguments, { env: { ...env, BACKEND_URL: `http://127.0.0.1:${BACKEND_PORT}` }, stdio: "ignore" });
  children.push(child);
  const notListening = (error) => (error.cause?.code === "ECONNREFUSED" && child.exitCode === null ? sleep(20) : Promise.reject(error));
  while (!(await timeCall("get_agent", { agentId: "a" }).catch(notListening)));
  return { took: performance.now() - began, stop: () => (child.kill("SIGKILL"), once(child, "close")) };
}

async function accessToken() {
  const post = (path, body, headers) => fetch(ORIGIN + path, { method: "POST", body, headers, redirect: "manual" });
  const metadata = { redirect_uris: ["http://localhost/callback"], token_endpoint_auth_method: "none" };
  const { client_id } = await (await post("/oauth/register", JSON.stringify(metadata))).json();
  const code_verifier = "v".repeat(43);
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const page = await fetch(`${ORIGIN}/oauth/authorize?${new URLSearchParams({ client_id, response_type: "code", code_challenge, code_challenge_method: "S256" })}`);
  const form = new URLSearchParams({ sign_in: /name="sign_in" value="(.*?)"/.exec(await page.text())[1], decision: "approve", key: KEY });
  const approved = await post("/oauth/authorize", form, { Cookie: page.headers.get("Set-Cookie").split(";")[0] });
  const code = new URL(approved.headers.get("Location")).searchParams.get("code");
  return (await (await post("/oauth/token", new URLSearchParams({ grant_type: "authorization_code", client_id, code, code_verifier }))).json()).access_token;
}

async function callsPerSecond(credential, seconds) {
  writeFileSync(join(scratch, "load.lua"), `wrk.method = "POST"; wrk.body = [[${bodyFor("get_agent", { agentId: "a" })}]]
    function response(status, headers, body) if not body:find("Legal", 1, true) then os.exit(1) end end`);
  const headers = Object.entries(headersFor(credential)).flatMap((header) => ["-H", header.join(": ")]);
  const { stdout } = await run("wrk", ["-t1", "-c32", `-d${seconds}s`, "-s", join(scratch, "load.lua"), ...headers, ORIGIN]);
  return Number(/Requests\/sec: +([\d.]+)/.exec(stdout)[1]);
}

/** Takes turns between two measurements, so that a drift in the machine touches both, and prints their medians. */
async function compare(title, unit, rounds, measures) {
  const figures = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) figures[index].push(await measure());
  }
  const [ours, base] = figures.map(median);
  if (title) console.log(`| ${title} | ${ours.toFixed(1)} against ${base.toFixed(1)} ${unit} | ${(ours / base).toFixed(2)} |`);
}

startBackend();
const jar = file("../server/target/charter-server.jar");
await run(file("../deploy/unpack"), [jar, join(scratch, "app")]);
const shipped = [`@${scratch}/app/jvm.options`, "-jar", `${scratch}/app/charter-server.jar`];

const startUp = (javaArguments) => async () => {
  const { took, stop } = await startServer(javaArguments);
  await stop();
  return took;
};
await compare("Start to first answer, as shipped against plain", "ms", 7, [shipped, ["-jar", jar]].map(startUp));

await startServer(shipped);
const credentials = [await accessToken(), KEY];
const load = (seconds) => credentials.map((credential) => () => callsPerSecond(credential, seconds));
await compare(null, "", 4, load(5));
await compare("Calls with a token against a key", "a second", 7, load(2));

for (const [tool, args] of [["validate_workflow"], ["add_node", { nodeType: "transform.template" }]]) {
  const calls = SIZES.toReversed().map((size) => () => timeCall(tool, { workflowId: `wf${size}`, ...args }));
  await compare(null, "", 150, calls);
  await compare(`\`${tool}\` on 1,000 nodes against 100`, "ms", 101, calls);
}
process.exit(0);
