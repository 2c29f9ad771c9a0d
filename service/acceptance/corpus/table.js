// For each API description in a folder: how many operations become tools, whether their Java compiles, and how many tools'
// examples reach the backend as valid requests. Every backend URL is on loopback.
// Usage: node table.js FOLDER [NAME...] [--no-java] [--no-requests]
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import YAML from "yaml";
import { compile } from "./java.js";
import { operationsOf, startValidator } from "./validator.js";

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const jars = { codegen: file("../../../codegen/target/charter-codegen.jar"), server: file("../../server/target/charter-server.jar") };
const quickly = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx2g", "-jar"];
const java = async (jar, args, env) => (await promisify(execFile)("java", [...quickly, jar, ...args], { env, maxBuffer: 2 ** 28 })).stdout;
const read = (path) => (path.endsWith(".json") ? JSON.parse : (text) => YAML.parse(text, { maxAliasCount: -1, uniqueKeys: false }))(readFileSync(path, "utf8"));

/** The imported tools, each with the method and path of its operation. Import fails unless all of them lint clean. */
async function toolsOf(source, name, contracts) {
  const report = await java(jars.codegen, ["import", source, "--name", name, "--out", contracts]);
  report.split("\n").filter((line) => /skip/i.test(line) && !line.endsWith("skipped 0.")).forEach((line) => console.error(`${name}: ${line}`));
  const backend = read(join(contracts, name, "backend.openapi.yaml"));
  const operations = new Map(operationsOf(backend).map((operation) => [backend.paths[operation.path][operation.method].operationId, operation]));
  return readdirSync(join(contracts, name, "tools"))
    .map((tool) => read(join(contracts, name, "tools", tool)))
    .map((tool) => ({ name: tool.name, examples: tool.examples, operation: operations.get(tool.backend.operationId) }));
}

/** The real server on the imported folder, with every URL that it takes set to `url`. */
async function startServer(name, folder, url, scratch) {
  const variable = (text) => text.toUpperCase().replaceAll("-", "_");
  const prefix = variable(name);
  const urlSettings = (read(join(folder, "catalogue.yaml")).backend.servers ?? []).map((server) => `${prefix}_URL_${variable(server.name)}`);
  const env = {
    ...{ PATH: process.env.PATH, PORT: "0", MCP_HOST: "127.0.0.1", DATA_DIR: join(scratch, "data"), [`${prefix}_TOKEN`]: "user:password" },
    ...Object.fromEntries([`${prefix}_URL`, ...urlSettings].map((setting) => [setting, url])),
    ...Object.fromEntries(["MAX", "GLOBAL", "TOOL", "AI"].map((limit) => [`RATE_LIMIT_${limit}`, "1000000"])),
  };
  const child = spawn("java", [...quickly, jars.server, "serve", folder], { env, stdio: ["ignore", "pipe", "inherit"] });
  const stop = () => child.kill("SIGKILL");
  process.once("exit", stop);
  const port = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => /listening on port (\d+)/.test(line) && resolve(line.match(/listening on port (\d+)/)[1]));
    once(child, "close").then(() => reject(new Error("The server did not start.")));
  });
  const key = (await java(jars.server, ["keys", "create", "--catalogue", name, "--user", "ann"], env)).trim();
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
  return {
    stop,
    async call(tool, args) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: tool, arguments: args } });
      return (await fetch(`http://127.0.0.1:${port}/mcp/${name}`, { method: "POST", headers, body })).text();
    },
  };
}

/** How many tools have only examples that are valid requests. */
async function countValid(name, description, tools, folder, scratch) {
  const validator = await startValidator(description);
  const server = await startServer(name, folder, validator.url, scratch);
  let valid = 0;
  for (const tool of tools) {
    const faults = [];
    for (const example of tool.examples) {
      const { request, problems } = await validator.judge(tool.operation, () => server.call(tool.name, example.arguments));
      if (problems.length) faults.push(`${problems.join("; ")}${request ? ` <- ${request.method} ${request.url} ${JSON.stringify(request.body)}` : ""}`);
    }
    faults.forEach((fault) => console.error(`${name}: ${tool.name}: ${fault.slice(0, 600)}`));
    valid += faults.length ? 0 : 1;
  }
  server.stop();
  validator.close();
  return valid;
}

async function row(source, options) {
  const { name } = parse(source);
  const scratch = mkdtempSync(join(tmpdir(), "charter-corpus-"));
  const contracts = join(scratch, "contracts");
  const failed = (failure) => {
    console.error(`${name}: ${`${failure.stderr ?? failure.stack}${failure.stdout ?? ""}`.slice(0, 3000)}`);
    process.exitCode = 1;
    return "failed";
  };
  try {
    const description = read(source);
    const tools = await toolsOf(source, name, contracts);
    const requests = options["no-requests"] ? "" : await countValid(name, description, tools, join(contracts, name), scratch).catch(failed);
    const compiled = options["no-java"] ? "" : await compile(contracts, jars, scratch).catch(failed);
    return [name, operationsOf(description).length, tools.length, compiled, requests];
  } catch (failure) {
    return [name, "", failed(failure), "", ""];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-java": { type: "boolean" }, "no-requests": { type: "boolean" } } });
const [folder, ...names] = positionals;
if (!folder) {
  console.error("Usage: node table.js FOLDER [NAME...] [--no-java] [--no-requests]");
  process.exit(2);
}
console.log("| Description | Operations | Tools that lint clean | Java files compiled | Tools whose examples are valid |\n|---|---|---|---|---|");
for (const entry of readdirSync(folder).filter((entry) => /\.(json|ya?ml)$/.test(entry) && (!names.length || names.includes(parse(entry).name)))) {
  console.log(`| ${(await row(join(folder, entry), values)).join(" | ")} |`);
}
process.exit();
