// Twenty tenants make ordinary calls, first alone and then beside one that costs the server all it can. It exits 1 if
// the server ends, an ordinary call fails or is crossed, their p99 grows tenfold, or resident memory passes the limit.
// Usage: node soak-fairness.js [--seconds 300] [--quiet 60] [--warm-up 60]
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, createServer } from "node:http";
import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { costlyBackend, getAgent, messages, post, sendAndIgnore } from "./support/costly.js";
import { options, report, startServer } from "./support/soaking.js";

const TENANTS = 20;
/** Just under the default rate limit of 100 a minute. */
const CALLS_PER_MINUTE = 96;
const RESIDENT_LIMIT_MB = 900;

// The backend and the costly tenant have threads of their own, so that their work is not timed as the server's.
if (isMainThread) await measure();
else if (workerData.role === "backend") await serveBackend();
else await beCostly(workerData);

async function serveBackend() {
  const backend = createServer(costlyBackend().handler).listen(0, "127.0.0.1");
  await once(backend, "listening");
  parentPort.postMessage(`http://127.0.0.1:${backend.address().port}`);
}

/** One organisation. Each habit is one user's, so each has a user's full rate to spend. */
async function beCostly({ port, seconds }) {
  // It would be on another machine, so its own work yields the processor. On Linux this holds for one thread.
  setPriority(19);
  const end = Date.now() + seconds * 1000;
  const outcomes = {};
  const count = (outcome) => (outcomes[outcome] = (outcomes[outcome] ?? 0) + 1);
  const send = (body, more) => (key) => post(port, key, body, more).then((reply) => count(reply.outcome));
  const ignore = (body, hold, withheld) => async (key) => {
    const socket = await sendAndIgnore(port, key, body, withheld);
    count("unread");
    await sleep(hold * 1000);
    socket.destroy();
  };
  const guess = () => send(messages.ping, { localAddress: "127.0.0.2" })(`ign_bad_${Math.random()}`);
  const habits = [
    { act: send(messages.quotedLists), atOnce: 1, every: 2 },
    { act: send(messages.manyMistakes), atOnce: 2, every: 2 },
    { act: send(messages.longWait), atOnce: 20, every: 50 },
    { act: ignore(messages.hugeId, 20), atOnce: 60, every: 60 },
    { act: ignore(messages.hugeResult, 20), atOnce: 60, every: 60 },
    { act: ignore(messages.longAnswers, 40), atOnce: 2, every: 60 },
    { act: ignore(messages.hugeId, 8, 1), atOnce: 18, every: 30 },
    { act: send(messages.notification), atOnce: 4, every: 3 },
    { act: send(messages.broken), atOnce: 4, every: 3 },
    ...Array.from({ length: 3 }, () => ({ act: send(messages.slowCalls), atOnce: 2, every: 60 })),
    { act: guess, atOnce: 400, every: 60 },
  ];
  await Promise.all(
    habits.map(async ({ act, atOnce, every }, user) => {
      for (await sleep(Math.random() * Math.min(every, 20) * 1000); Date.now() < end; await sleep(every * 1000)) {
        for (let i = 0; i < atOnce; i++) act(`ign_costly_${user}`).catch((error) => count(error.code));
      }
    }),
  );
  parentPort.postMessage(outcomes);
}

async function measure() {
  const { seconds, quiet, "warm-up": warmUp } = options({ seconds: 300, quiet: 60, "warm-up": 60 });
  const inThread = async (data) => (await once(new Worker(new URL(import.meta.url), { workerData: data }), "message"))[0];
  const server = await startServer({ BACKEND_URL: await inThread({ role: "backend" }) });
  const agent = new Agent({ keepAlive: true });
  const tally = { sent: 0, errors: 0, crossed: 0 };

  async function callOnce(number) {
    const [tenant, id] = [`org${number % TENANTS}`, `agent${number}`];
    const { json } = await post(server.port, `ign_${tenant}_ann`, getAgent(id), { agent, headers: { "MCP-Protocol-Version": "2025-11-25" } });
    const found = json.result?.structuredContent;
    if (!found) throw new Error(JSON.stringify(json));
    if (found.name !== tenant || found.id !== id) tally.crossed++;
  }

  /** Resolves to the p50, the p99 and the worst latency, each from when its call was due. */
  async function ordinaryCalls(duration) {
    const [began, gap, calls] = [performance.now(), 60_000 / CALLS_PER_MINUTE / TENANTS, []];
    for (let due = began; due < began + duration * 1000; due += gap) {
      await sleep(Math.max(0, due - performance.now()));
      const call = callOnce(tally.sent++).catch((error) => tally.errors++ < 5 && console.error(error.message));
      calls.push(call.then(() => performance.now() - due));
    }
    const latencies = Float64Array.from(await Promise.all(calls)).sort();
    return [0.5, 0.99, 1].map((share) => latencies[Math.ceil(latencies.length * share) - 1]);
  }

  await ordinaryCalls(warmUp);
  const alone = await ordinaryCalls(quiet);
  const [beside, costly] = await Promise.all([ordinaryCalls(seconds), inThread({ role: "costly", port: server.port, seconds })]);
  const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024;

  const shown = (latencies) => latencies.map((one) => one.toFixed(1)).join(", ");
  report({
    "Ordinary calls; errors; replies to the wrong caller": [Object.values(tally).join("; "), tally.errors + tally.crossed === 0],
    "Latency in ms alone: p50, p99, worst": [shown(alone), true],
    "Beside the costly tenant": [shown(beside), beside[1] <= 10 * alone[1]],
    [`Peak resident memory in MB, of ${RESIDENT_LIMIT_MB}`]: [peak.toFixed(0), peak < RESIDENT_LIMIT_MB],
    "How the costly tenant's messages ended": [Object.entries(costly).map((entry) => entry.join(": ")).join(", "), true],
  });
}
