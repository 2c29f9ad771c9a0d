// Starts servers on loopback in front of Nginx with canned replies, and loads them with wrk. Linux only.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const BACKEND = "http://127.0.0.1:18101";
const TICKS_PER_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));

export const file = (path) => fileURLToPath(new URL(path, import.meta.url));
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const scratch = mkdtempSync(join(tmpdir(), "charter-yardstick-"));
export const agent = JSON.parse(readFileSync(file("agent.json"), "utf8"));
export const jar = file("../server/target/charter-server.jar");

/** The limits are counted, and never reached. */
const env = {
  PATH: process.env.PATH,
  BACKEND_URL: BACKEND,
  MCP_API_KEY: "y".repeat(40),
  DATA_DIR: join(scratch, "data"),
  ...Object.fromEntries(["MAX", "GLOBAL", "TOOL", "AI"].map((limit) => [`RATE_LIMIT_${limit}`, "1000000000"])),
};

const children = [];
let nextPort = 18110;
process.on("SIGINT", () => process.exit(130));
process.on("exit", () => {
  children.forEach((child) => child.kill());
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/** Runs a command to its end with the servers' settings, and gives its output. */
export const run = async (command, ...args) => (await promisify(execFile)(command, args, { env })).stdout;

/** The command that starts the built jar as the image does. */
export async function unpack(...options) {
  const folder = mkdtempSync(join(scratch, "app"));
  await run("java", "-jar", jar, "unpack", ...options, folder);
  return { folder, command: ["java", `@${folder}/jvm.options`, "-jar", `${folder}/charter-server.jar`] };
}

/** `replies` has the JSON for each pattern of paths, and for any method. */
export function startBackend(replies = {}) {
  const owner = { valid: true, organizationId: "org_1", userId: "user_1", scopeType: "organization" };
  const locations = Object.entries({ "/validate-key$": owner, ...replies, "/agents/": agent }).map(([pattern, reply], index) => {
    const json = JSON.stringify(reply);
    writeFileSync(join(scratch, `reply${index}`), json);
    // A parameter of Nginx's holds 4 KB.
    const answer = json.length < 2000 ? `return 200 '${json}';` : `error_page 405 =200 $uri; try_files /reply${index} =404;`;
    return `location ~ ${pattern} { ${answer} }`;
  });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${scratch};`);
  writeFileSync(join(scratch, "nginx.conf"), `daemon off; master_process off; pid ${scratch}/pid; events {}
    http { access_log off; ${temporary.join(" ")} keepalive_requests 10000000; default_type application/json; open_file_cache max=20;
      server { listen ${new URL(BACKEND).host}; root ${scratch}; ${locations.join("\n")} } }`);
  children.push(spawn("nginx", ["-e", "/dev/null", "-c", join(scratch, "nginx.conf")], { stdio: "inherit" }));
}

/** Each work has a `mark` that every reply must hold, since a fast error is no result. */
export const list = (mark) => ({ message: { method: "tools/list" }, mark });
export const call = (name, args, mark) => ({ message: { method: "tools/call", params: { name, arguments: args } }, mark });
export const getAgent = call("get_agent", { agentId: agent.id }, agent.name);

function requestFor({ message, key = "ign_yardstick" }) {
  const headers = {
    Authorization: `Bearer ${key}`,
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
    "MCP-Protocol-Version": "2025-11-25",
  };
  return { headers, body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }) };
}

/** One request, and its reply as text. */
export async function send(server, work) {
  const { headers, body } = requestFor(work);
  const [response] = await once(request(server.url, { method: "POST", headers }).end(body), "response");
  const reply = await text(response);
  if (!reply.includes(work.mark)) throw new Error(`${server.url} answered ${response.statusCode}: ${reply.slice(0, 300)}`);
  return reply;
}

/** Resolves once the server has answered `first`, with that reply and the seconds until then. */
export async function start([command, ...args], first, { path = "/", settings = {} } = {}) {
  const port = nextPort++;
  const began = performance.now();
  const child = spawn(command, args, { env: { ...env, ...settings, PORT: port }, stdio: ["ignore", "ignore", "inherit"] });
  children.push(child);
  const server = { pid: child.pid, url: `http://127.0.0.1:${port}${path}`, stop: () => (child.kill(), once(child, "close")) };
  const notListening = (error) => (error.code === "ECONNREFUSED" && child.exitCode === null ? sleep(20) : Promise.reject(error));
  while (!(server.firstReply = await send(server, first).catch(notListening)));
  return { ...server, seconds: (performance.now() - began) / 1000 };
}

export const peakMegabytes = ({ pid }) => /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;

function cpuSeconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

/** Repeats `work` on 32 connections, and throws if any reply is wrong or lost. */
export async function load(server, work, seconds) {
  const { headers, body } = requestFor(work);
  const script = join(scratch, "load.lua");
  writeFileSync(script, `wrk.method = "POST"; wrk.body = [[${body}]]
    ${Object.entries(headers).map(([name, value]) => `wrk.headers["${name}"] = "${value}"`).join("\n")}
    wrong = 0; local threads = {}
    function setup(thread) table.insert(threads, thread) end
    function response(status, headers, body)
      if status ~= 200 or not body:find("${work.mark}", 1, true) then wrong = wrong + 1 end
    end
    function done(sum, latency)
      local lost = sum.errors.connect + sum.errors.read + sum.errors.write + sum.errors.timeout
      print(sum.requests, sum.duration, latency:percentile(99), threads[1]:get("wrong") + lost)
    end`);
  const before = cpuSeconds(server);
  const output = await run("wrk", "-t1", "-c32", `-d${seconds}s`, "--timeout", "10s", "-s", script, server.url);
  const [count, micros, p99, wrong] = output.trim().split("\n").at(-1).split("\t").map(Number);
  if (wrong !== 0) throw new Error(`${server.url}: ${wrong} of ${count} replies were wrong or lost`);
  return { perSecond: (count / micros) * 1e6, p99: p99 / 1e3, cpuMicros: ((cpuSeconds(server) - before) / count) * 1e6 };
}

/** Takes the `measures` in turn, so that a drift in the machine touches them all. Each round has a figure for each name. */
export async function inTurn(count, measures) {
  const rounds = Array.from({ length: count }, () => ({}));
  for (const round of rounds) {
    for (const [name, measure] of Object.entries(measures)) round[name] = await measure();
  }
  return rounds;
}

/** Prints the medians of two names' figures, and of the rounds' own ratios. */
export function report(title, rounds, ours, other, figure = (value) => value) {
  const show = (name) => Number(median(rounds.map((round) => figure(round[name]))).toPrecision(3));
  const ratio = median(rounds.map((round) => figure(round[ours]) / figure(round[other])));
  console.log(`| ${title} | ${show(ours)} | ${show(other)} | ${ratio.toFixed(2)} |`);
}
