// Measures the built charter-server.jar against two minimal servers. Needs wrk, nginx, npm and Maven.
// Usage: node compare.js [--warm 60] [--rounds 3] [--seconds 5] [--starts 7]
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { file, getAgent, inTurn, jar, list, load, peakMegabytes, report, scratch, start, startBackend, unpack } from "./rig.js";

const defaults = { warm: 60, rounds: 3, seconds: 5, starts: 7 };
const options = Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: String(value) }]));
const { values } = parseArgs({ options });
const [warm, rounds, seconds, starts] = Object.keys(defaults).map((name) => Number(values[name]));

const listTools = list("create_workflow");
const settings = { TOOLS_FILE: join(scratch, "tools.json"), XDG_CACHE_HOME: join(scratch, "cache") };
const started = (command) => start(command, listTools, { settings });

function buildPeers() {
  const [bun, quarkus] = [file("peers/bun"), file("peers/quarkus")];
  execFileSync("npm", ["install", "--silent", "--no-audit", "--no-fund", "--no-package-lock"], { cwd: bun, stdio: "inherit" });
  execFileSync("mvn", ["-q", "-B", "package"], { cwd: quarkus, stdio: ["ignore", 2, 2] });
  return {
    sdk1: [join(bun, "node_modules/.bin/bun"), join(bun, "peer.js")],
    quarkus: ["java", "-XX:+UseSerialGC", "-Xms96m", "-Xmn32m", "-Xmx512m", "-jar", join(quarkus, "target/quarkus-app/quarkus-run.jar")],
  };
}

/** The npm command, once its first run has left a copy in the cache. */
async function npmCommand() {
  const command = [process.execPath, file("../server/target/npm/bin/charter.js")];
  await (await started(command)).stop();
  const copies = join(settings.XDG_CACHE_HOME, "charter/unpacked");
  const deadline = Date.now() + 120_000;
  while (!readdirSync(copies).some((copy) => existsSync(join(copies, copy, "jvm.options")))) {
    if (Date.now() > deadline) throw new Error(`The npm command left no copy in ${copies}`);
    await sleep(200);
  }
  return command;
}

async function compareLoads(commands) {
  const servers = { ours: await started(commands.ours) };
  writeFileSync(settings.TOOLS_FILE, JSON.stringify(JSON.parse(servers.ours.firstReply).result.tools));
  for (const peer of ["sdk1", "quarkus"]) servers[peer] = await started(commands[peer]);

  const measures = {};
  for (const [kind, work] of Object.entries({ call: getAgent, list: listTools })) {
    for (const [name, server] of Object.entries(servers)) {
      // A JVM compiles for about a minute.
      await load(server, work, kind === "call" && name !== "sdk1" ? warm : Math.max(2, warm >> 3));
      measures[`${kind} ${name}`] = () => load(server, work, seconds);
    }
  }
  const figures = await inTurn(rounds, measures);
  for (const peer of ["quarkus", "sdk1"]) {
    report(`tools/call a second, against ${peer}`, figures, "call ours", `call ${peer}`, (each) => each.perSecond);
    report(`tools/call p99 in ms, against ${peer}`, figures, "call ours", `call ${peer}`, (each) => each.p99);
    report(`tools/call CPU in µs, against ${peer}`, figures, "call ours", `call ${peer}`, (each) => each.cpuMicros);
    report(`tools/list a second, against ${peer}`, figures, "list ours", `list ${peer}`, (each) => each.perSecond);
    report(`Peak resident memory in MB, against ${peer}`, [servers], "ours", peer, peakMegabytes);
  }
  await Promise.all(Object.values(servers).map((server) => server.stop()));
}

async function compareStarts(commands) {
  const timed = (command) => async () => {
    const server = await started(command);
    await server.stop();
    return server.seconds;
  };
  const figures = await inTurn(starts, Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, timed(command)])));
  for (const name of Object.keys(commands).filter((each) => each !== "quarkus")) {
    report(`Seconds to the first answer by ${name}, against quarkus`, figures, name, "quarkus");
  }
}

async function reportRate(name, command) {
  const server = await started(command);
  await load(server, getAgent, 10);
  console.log(`| tools/call a second by ${name} | ${Math.round((await load(server, getAgent, seconds)).perSecond)} |`);
  await server.stop();
}

const peers = buildPeers();
startBackend();
const { command: image } = await unpack();
await compareLoads({ ours: image, ...peers });
const npm = await npmCommand();
await compareStarts({ "the image's command": image, quarkus: peers.quarkus, npm, "java -jar": ["java", "-jar", jar] });
await reportRate("npm", npm);
process.exit(0);
