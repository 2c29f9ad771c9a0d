// Measures search on one API description: the size of the list, how often each file's requests find a right tool, and the
// largest described tool. A file of requests is [{request, operationIds}], of which any id is right; those in requests/
// are model-labelled. The backend's URL is on loopback, and nothing is sent to it.
// Usage: node search.js DESCRIPTION [REQUESTS...]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const [description, ...requestFiles] = process.argv.slice(2);
if (!description) {
  console.error("Usage: node search.js DESCRIPTION [REQUESTS...]");
  process.exit(2);
}

const jar = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx2g", "-jar", fileURLToPath(new URL("../../server/target/charter-server.jar", import.meta.url))];
const scratch = mkdtempSync(join(tmpdir(), "charter-search-"));
const folder = join(scratch, "contracts", "api");
const env = { PATH: process.env.PATH, PORT: "0", MCP_HOST: "127.0.0.1", DATA_DIR: join(scratch, "data"), TOOL_LISTING: "search", RATE_LIMIT_MAX: "1000000" };
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const bytes = (text) => Buffer.byteLength(text);

/** Import respells an id as a Java name. */
const plain = (operationId) => operationId.toLowerCase().replace(/[^a-z0-9]/g, "");

let server;
process.once("exit", () => {
  server?.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

/** Resolves to a function that sends one request, and gives the answer's text. */
async function serve() {
  server = spawn("java", [...jar, "serve", folder, "--url", "http://127.0.0.1:9"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [, port, key] = await new Promise((resolve, reject) => {
    createInterface(server.stdout).on("line", (line) => line.includes("Console:") && resolve(line.match(/:(\d+)\/.*key=(\S+)/)));
    once(server, "close").then(() => reject(new Error("The server did not start.")));
  });
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", "MCP-Protocol-Version": "2025-11-25" };
  return async (method, params) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    return (await fetch(`http://127.0.0.1:${port}/mcp/api`, { method: "POST", headers, body })).text();
  };
}

execFileSync("java", [...jar, "import", description, "--name", "api", "--out", join(scratch, "contracts")], { env, stdio: "pipe" });
const tools = readdirSync(join(folder, "tools")).map((file) => read(join(folder, "tools", file))).filter((tool) => tool.backend);
const send = await serve();

async function call(name, args) {
  const answer = await send("tools/call", { name, arguments: args });
  const result = JSON.parse(answer).result?.structuredContent;
  if (!result) throw new Error(`${name} failed: ${answer}`);
  return result;
}

console.log(`${tools.length} tools are listed in ${bytes(await send("tools/list"))} bytes.`);

for (const file of requestFiles) {
  const ranks = [];
  const misses = [];
  for (const { request, operationIds } of read(file)) {
    const right = tools.filter((tool) => operationIds.map(plain).includes(plain(tool.backend.operationId))).map((tool) => tool.name);
    const found = (await call("search_tools", { query: request, limit: 50 })).tools.map((tool) => tool.name);
    const rank = found.findIndex((name) => right.includes(name)) + 1 || Infinity;
    ranks.push(rank);
    const place = !right.length ? "no tool" : rank === Infinity ? "not found" : `at ${rank}`;
    if (rank > 5) misses.push(`  "${request}": ${operationIds[0]} is ${place}; the first are ${found.slice(0, 3).join(", ")}`);
  }
  const rate = (within) => `${ranks.filter((rank) => rank <= within).length} of ${ranks.length}`;
  console.log([`${basename(file)}: first for ${rate(1)}, in the first five for ${rate(5)}.`, ...misses].join("\n"));
}

let largest = { size: 0 };
for (const { name } of tools) {
  const size = bytes(JSON.stringify(await call("describe_tools", { names: [name] })));
  if (size > largest.size) largest = { name, size };
}
console.log(`The largest described tool is ${largest.name}, in ${largest.size} bytes.`);
process.exit();
