// Starts the built jars and other servers on loopback, and ends them with the test file.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { jarArguments } from "./unpacked.js";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

export const jars = {
  charter: join(root, "service/app/target/charter.jar"),
  server: join(root, "service/server/target/charter-server.jar"),
  codegen: join(root, "codegen/target/charter-codegen.jar"),
  pact: join(root, "pact/target/charter-pact.jar"),
};

/** Stands in for a jar: the server with the conformance catalogue added to its class path. */
export const serverWithTestCatalogue = [
  `-Dloader.path=${join(root, "service/catalogues/conformance/target/charter-conformance.jar")}`,
  ...["-cp", jars.server, "org.springframework.boot.loader.launch.PropertiesLauncher"],
];

/** For short-lived JVMs, which start sooner without the optimising compiler. */
export const quickStart = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

export const unlimited = Object.fromEntries(
  ["MAX", "GLOBAL", "TOOL", "AI"].map((limit) => [`RATE_LIMIT_${limit}`, "1000000"]),
);

/** The adapter runs with the flags that it is shipped with. */
export const launching = (jar) => [
  ...(jar === jars.server ? [`@${join(root, "service/deploy/jvm.options")}`, "-XX:TieredStopAtLevel=1"] : quickStart),
  ...(Array.isArray(jar) ? jar : jarArguments(jar)),
];

const started = [];
const folders = [];

after(() => Promise.all(started.map((running) => running.stop(running.finalSignal))));
// Last of all, since a process that a stdio client started writes to its folder until that client is closed.
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "charter-")));
  return folders.at(-1);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Resolves to the first truthy value of `probe`. A probe that throws is tried again. */
export async function eventually(probe, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const { value, error } = await Promise.resolve().then(probe).then((value) => ({ value }), (error) => ({ error }));
    if (value) return value;
    if (Date.now() > deadline) throw error ?? new Error(`Still false after ${seconds} s: ${probe}`);
    await sleep(100);
  }
}

/** Only these variables reach a process, so the developer's own settings cannot change a test. */
export const environment = (settings) => ({ PATH: process.env.PATH, LANG: "C.UTF-8", ...settings });

/** Starts a process and resolves once it prints a match for `ready`. It gets `finalSignal` when the file ends. */
export async function start(command, args, { env = {}, ready, seconds = 120, finalSignal = "SIGKILL", ...options }) {
  const child = spawn(command, args, { env: environment(env), stdio: ["ignore", "pipe", "pipe"], ...options });
  const closed = once(child, "close");
  const running = {
    child,
    finalSignal,
    output: "",
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await closed;
    },
  };
  started.push(running);
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (running.output += text));
  const ended = () => child.exitCode !== null || child.signalCode !== null;
  await eventually(() => ready.test(running.output) || ended(), seconds).catch(() => {});
  running.ready = ready.exec(running.output);
  if (!running.ready) throw new Error(`${command} did not start:\n${running.output}`);
  return running;
}

/** Serves from a jar on a free port. Pass an earlier server's `env` to start again on its data. */
export async function serve(jar, settings = {}, args = []) {
  const env = { PORT: "0", MCP_HOST: "127.0.0.1", DATA_DIR: temporaryFolder(), ...unlimited, ...settings };
  const running = await start("java", [...launching(jar), ...args], { env, ready: /listening on port (\d+)/ });
  const port = Number(running.ready[1]);
  return Object.assign(running, { jar, env, port, url: `http://localhost:${port}` });
}

/** Runs one embedded backend alone. `settings` must hold its credential. */
export async function backend(catalogue, settings, { port = 0, args = [] } = {}) {
  const env = { DATA_DIR: temporaryFolder(), ...settings };
  const command = [...launching(jars.charter), "backend", catalogue, "--port", String(port), ...args];
  const running = await start("java", command, { env, ready: /listening at (http:\S+:(\d+))/ });
  return Object.assign(running, { jar: jars.charter, env, url: running.ready[1], port: Number(running.ready[2]) });
}

/** Runs a jar's command to its end. It does not throw on a non-zero exit. */
export async function run(jar, args, settings = {}, options = {}) {
  const result = await promisify(execFile)("java", [...launching(jar), ...args], {
    env: environment(settings),
    ...options,
  }).catch((failure) => failure);
  return { code: result.code ?? 0, stdout: result.stdout, stderr: result.stderr };
}

/** A new key on the data of `running`: `createKey(server, "--org", "acme")`. */
export async function createKey(running, ...args) {
  const { code, stdout, stderr } = await run(running.jar, ["keys", "create", ...args], running.env);
  if (code !== 0) throw new Error(stderr);
  return stdout.trim();
}
