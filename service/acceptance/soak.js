// Holds charter-server.jar at a steady rate in a small heap, and exits 1 on an error, a crossed reply or growth.
// Usage: node soak.js [--seconds 600] [--rate 1000] [--tenants 100] [--heap 128m] [--warm-up 60]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { SECRET, options, report, startServer } from "./support/soaking.js";

const { seconds, rate, tenants, heap, "warm-up": warmUp } = options({ seconds: 600, rate: 1000, tenants: 100, heap: "128m", "warm-up": 60 });

const SAMPLES = 30;
const MEGABYTE = 1024 * 1024;

/** Names each agent after the tenant that asked for it, so that a reply shows whom it was meant for. */
async function startBackend() {
  const backend = createServer(async (incoming, response) => {
    const organizationId = incoming.method === "POST" && JSON.parse(await text(incoming)).apiKey.slice("ign_".length);
    const reply = organizationId
      ? { organizationId, userId: "ann", scopeType: "user" }
      : { id: incoming.url.split("/").at(-1), name: incoming.headers["x-mcp-organization-id"], systemPrompt: "Cite. ".repeat(100) };
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(backend.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${backend.address().port}`;
}

const settings = { BACKEND_URL: await startBackend(), RATE_LIMIT_MAX: "1000000", METRICS_TOKEN: SECRET };
const server = await startServer(settings, [`-Xmx${heap}`]);
// In turn, so that every connection stays in use and their number is steady.
const agent = new Agent({ keepAlive: true, maxSockets: 100, scheduling: "fifo" });
const tally = { sent: 0, answered: 0, errors: 0, crossed: 0 };

async function callOnce(number) {
  const tenant = `org${number % tenants}`;
  const params = { name: "get_agent", arguments: { agentId: `agent${number}` } };
  const headers = { Authorization: `Bearer ign_${tenant}`, "Content-Type": "application/json", "MCP-Protocol-Version": "2025-11-25" };
  const outgoing = request({ agent, host: "127.0.0.1", port: server.port, path: "/mcp", method: "POST", headers, timeout: 10_000 });
  outgoing.on("timeout", () => outgoing.destroy()).end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
  const body = await text((await once(outgoing, "response"))[0]);
  const found = JSON.parse(body).result?.structuredContent;
  if (!found) throw new Error(body);
  if (found.name !== tenant || found.id !== params.arguments.agentId) tally.crossed++;
}

/** Sends on a schedule whether or not replies come, and times each call from when it was due. */
async function load(duration, dueAt) {
  const latencies = [];
  const began = performance.now();
  for (let index = 0; dueAt(index) < duration; index++) {
    const due = began + dueAt(index) * 1000;
    if (due > performance.now()) await sleep(due - performance.now());
    callOnce(tally.sent++)
      .catch((error) => tally.errors++ < 5 && console.error(error.message))
      .then(() => (tally.answered++, latencies.push(performance.now() - due)));
  }
  while (tally.answered < tally.sent) await sleep(10);
  return { latencies: Float64Array.from(latencies).sort(), took: (performance.now() - began) / 1000 };
}

/** The heap is read after a full collection, so that garbage does not count as growth. */
async function liveHeap() {
  const histogram = await text(spawn("jcmd", [String(server.pid), "GC.class_histogram"]).stdout);
  return Number(/^Total +\d+ +(\d+)/m.exec(histogram)[1]) / MEGABYTE;
}

async function sample() {
  const metrics = await fetch(`http://127.0.0.1:${server.port}/metrics`, { headers: { Authorization: `Bearer ${SECRET}` } });
  const files = Number(/^process_files_open_files (\S+)/m.exec(await metrics.text())[1]);
  return { files, resident: Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024 };
}

// The rate rises evenly from nothing, which gives the compiler time.
await load(warmUp, (index) => Math.sqrt((2 * index * warmUp) / rate));
const heapBefore = await liveHeap();
const samples = [];
const sampling = setInterval(() => sample().then((one) => samples.push(one)), (seconds * 1000) / SAMPLES);
const { latencies, took } = await load(seconds, (index) => index / rate);
clearInterval(sampling);
const heapAfter = await liveHeap();

const median = (some, field) => some.map((one) => one[field]).sort((a, b) => a - b)[some.length >> 1];
const thirds = (field) => [samples.slice(0, SAMPLES / 3), samples.slice(-SAMPLES / 3)].map((third) => median(third, field));
const growth = ([before, after], allowed) => [`${before.toFixed(1)} to ${after.toFixed(1)}`, after <= before + allowed];
const percentile = (share) => latencies[Math.ceil(latencies.length * share) - 1].toFixed(1);
const achieved = latencies.length / took;

report({
  "Calls a second": [`${achieved.toFixed(0)} for ${took.toFixed(0)} s, from ${tenants} tenants`, achieved >= rate * 0.99],
  "Latency in ms: p50, p99, worst": [[0.5, 0.99, 1].map(percentile).join(", "), true],
  Errors: [tally.errors, tally.errors === 0],
  "Replies to the wrong caller": [tally.crossed, tally.crossed === 0],
  "Audit records": [`${server.audited} for ${tally.sent} calls`, server.audited === tally.sent],
  [`Live heap in MB, of ${heap}`]: growth([heapBefore, heapAfter], 4),
  "Resident memory in MB": growth(thirds("resident"), 32),
  "Open sockets and files": growth(thirds("files"), 100),
});
