// The packed npm package, alone in an empty folder.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { quoteForWindows } from "../../server/src/main/npm/lib/java.js";
import { connect, connectOver, eras } from "../support/clients.js";
import { description, petsBackend, token } from "../support/pets.js";
import { environment, eventually, quickStart, root, start, temporaryFolder } from "../support/processes.js";

const home = temporaryFolder();
const folder = join(home, "an empty folder");
mkdirSync(folder);
const env = {
  HOME: home,
  DATA_DIR: join(home, "data"),
  PETS_TOKEN: token,
  JAVA_OPTS: quickStart.join(" "),
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};
const run = (command, args, more = {}) =>
  promisify(execFile)(command, args, { cwd: folder, env: environment({ ...env, ...more }) }).catch((failure) => failure);

const packed = await run("npm", ["pack", join(root, "service/server/target/npm")]);
const installed = await run("npm", ["install", "--prefix", ".", `./${packed.stdout.trim()}`]);
assert.equal(installed.code, undefined, installed.stderr);
const launcher = join(folder, "node_modules/.bin/charter");

const backend = await petsBackend();
writeFileSync(join(folder, "pets.json"), JSON.stringify(description()));
const serving = ["serve", "pets.json", "--url", backend.url];

/** `[state, parent]`, or nothing once the process has gone. */
function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  } catch {
    return [];
  }
}
const childrenOf = (pid) => readdirSync("/proc").filter((each) => /^\d+$/.test(each) && statusOf(each)[1] === String(pid));
const descendantsOf = (pid) => childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);
const hasEnded = (pid) => [undefined, "Z"].includes(statusOf(pid)[0]);

const copies = join(home, ".cache/charter/unpacked");

test("the first run leaves one unpacked copy and removes stale ones, and later runs start from its archive", async () => {
  for (const [name, days, complete] of [["unused", 31, true], ["recent", 29, true], ["failed", 1, false]]) {
    mkdirSync(join(copies, name), { recursive: true });
    if (complete) writeFileSync(join(copies, name, "jvm.options"), "");
    utimesSync(join(copies, name), ...Array(2).fill(new Date(Date.now() - days * 86_400_000)));
  }
  const version = () => run(launcher, ["--version"], { JAVA_OPTS: "-Xlog:class+load" });
  const mainClass = /ServerMain source: (.*)/;

  assert.match(mainClass.exec((await version()).stdout)[1], /^jar:nested:/);
  const made = readdirSync(copies).filter((name) => name !== "recent");
  assert.deepEqual([made.length, existsSync(join(copies, "recent"))], [1, true]);

  await eventually(() => existsSync(join(copies, made[0], "jvm.options")), 400);
  assert.equal(mainClass.exec((await version()).stdout)[1], "shared objects file");
});

test("it runs where no cache can be written", async () => {
  const { stdout } = await run(launcher, ["--version"], { XDG_CACHE_HOME: join(folder, "pets.json") });
  assert.match(stdout, /^Charter \d/);
});

test("npx serves over HTTP, Claude Desktop's configuration starts the same server, and nothing outlives npx", async (t) => {
  const server = await start("npx", ["@chartermcp/cli", ...serving], { cwd: folder, env: { ...env, PORT: "0" }, ready: /^\{$[^]*?^\}$/m });
  const family = descendantsOf(server.child.pid);
  t.after(() => family.forEach((pid) => hasEnded(pid) || process.kill(Number(pid), "SIGKILL")));
  const { url, headers } = JSON.parse(server.ready[0]).mcpServers.pets;

  const overHttp = await connect(url, headers.Authorization.replace("Bearer ", ""));
  assert.equal((await overHttp.call("get_pet", { petId: 7 })).id, 7);
  assert.equal(backend.requests.at(-1).authorization, `Bearer ${token}`);

  const setups = await (await fetch(new URL("/_console/api/catalogues/pets/clients", url), { headers })).json();
  const desktop = JSON.parse(setups.find(({ client }) => client === "Claude Desktop").text).mcpServers.pets;
  assert.equal(desktop.env.PETS_TOKEN, "<your PETS_TOKEN>");
  assert.ok(!JSON.stringify(desktop).includes(copies), "it must outlast the cache");
  const elsewhere = { ...desktop, cwd: "/", env: { ...desktop.env, PETS_TOKEN: token, HOME: home, JAVA_OPTS: env.JAVA_OPTS }, stderr: "ignore" };
  const overStdio = await connectOver(new eras["2025-11-25"].Stdio(elsewhere));
  assert.deepEqual(overStdio.tools, overHttp.tools);
  assert.equal((await overStdio.call("get_pet", { petId: 8 })).id, 8);

  server.child.kill("SIGKILL");
  assert.ok(family.length >= 2);
  for (const pid of family) await eventually(() => hasEnded(pid), 20);
});

test("a client starts it through npx over stdio, and hears nothing but the protocol", async () => {
  const args = ["@chartermcp/cli", ...serving, "--stdio"];
  const transport = new eras["2025-11-25"].Stdio({ command: "npx", args, cwd: folder, env: environment(env), stderr: "ignore" });
  const noise = [];
  transport.onerror = (error) => noise.push(error);
  const { call, client } = await connectOver(transport);
  const family = descendantsOf(transport.pid);

  assert.equal((await call("get_pet", { petId: 9 })).id, 9);
  assert.deepEqual(noise, []);
  await client.close();
  for (const pid of family) await eventually(() => hasEnded(pid), 20);
});

/** A JAVA_HOME whose java is a shell script. */
function javaHome(version, script = "") {
  const fake = temporaryFolder();
  mkdirSync(join(fake, "bin"));
  const answer = `[ "$1" = -version ] && { echo 'openjdk version "${version}"' >&2; exit; }; case "$*" in *" unpack "*) exit;; esac`;
  writeFileSync(join(fake, "bin/java"), `#!/bin/sh\n${answer}\n${script}\n`, { mode: 0o755 });
  return fake;
}

test("arguments, signals and the exit code pass through", async () => {
  const script = `trap 'echo hung up' HUP; trap 'exit 42' TERM; printf '[%s]' "$@"; echo ready; while :; do sleep 0.05; done`;
  const running = await start(launcher, ["serve", "a b", "--include", "*", ""], { env: { HOME: home, JAVA_HOME: javaHome("21.0.1", script) }, ready: /ready/ });
  assert.match(running.output, /^\[@.*jvm\.options\].*\[-jar\]\[.*charter-server\.jar\]\[serve\]\[a b\]\[--include\]\[\*\]\[\]ready/);

  running.child.kill("SIGHUP");
  await eventually(() => running.output.includes("hung up"), 10);
  await running.stop("SIGTERM");
  assert.equal(running.child.exitCode, 42);
  const shipped = readFileSync(join(root, "service/deploy/jvm.options"), "utf8");
  assert.equal(readFileSync(join(folder, "node_modules/@chartermcp/cli/jvm.options"), "utf8"), shipped);
});

test("without Java 17 it says what to install, unless PATH has one", async () => {
  const old = javaHome("1.8.0_402");
  const none = await run(process.execPath, [launcher, "--version"], { JAVA_HOME: old, PATH: "" });
  assert.deepEqual([none.code, none.stdout], [1, ""]);
  assert.match(none.stderr, /needs Java 17 or later[^]*is Java 8[^]*adoptium\.net/);

  const onPath = await run(process.execPath, [launcher], { JAVA_HOME: old, PATH: join(javaHome("17", "echo ran"), "bin") });
  assert.equal(onPath.stdout, "ran\n");
});

test("on Windows every argument is quoted by the C runtime's rules", () => {
  const given = ["get_*", "", 'say "hi"', "C:\\a b\\", 'a\\"b'];
  assert.deepEqual(given.map(quoteForWindows), ['"get_*"', '""', '"say \\"hi\\""', '"C:\\a b\\\\"', '"a\\\\\\"b"']);
});
