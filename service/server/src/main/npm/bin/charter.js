#!/usr/bin/env node
// Runs charter-server.jar. Standard output may carry the protocol, so nothing here writes to it.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findJava, quoteForWindows } from "../lib/java.js";
import { startUnpacking, unpackedCopy } from "../lib/unpacked.js";

const windows = process.platform === "win32";
const packaged = fileURLToPath(new URL("..", import.meta.url));
const JAR = "charter-server.jar";
const packedJar = join(packaged, JAR);

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

function run(java, copy) {
  const startedByNpm = /^["']?charter\b/.test(process.env.npm_lifecycle_script ?? "");
  if (!copy) startUnpacking(packedJar, java);
  // A copy cannot be unpacked again.
  const folder = copy && process.argv[2] !== "unpack" ? copy : packaged;
  const args = [
    `@${join(folder, "jvm.options")}`,
    // One person never makes enough calls for the optimising compiler to repay what it costs at the start.
    "-XX:TieredStopAtLevel=1",
    ...(process.env.JAVA_OPTS ?? "").split(/\s+/).filter(Boolean),
    // A process that is killed forwards nothing, so the JVM watches for that itself.
    `-Ddev.chartermcp.launcher.pid=${process.pid}`,
    `-Ddev.chartermcp.launcher.npm=${startedByNpm}`,
    // For the client configurations that it prints, which must outlast the cache.
    `-Ddev.chartermcp.launcher.node=${process.execPath}`,
    `-Ddev.chartermcp.launcher.script=${fileURLToPath(import.meta.url)}`,
    ...["-jar", join(folder, JAR), ...process.argv.slice(2)],
  ];
  const child = windows
    ? spawn(java, args.map(quoteForWindows), { stdio: "inherit", argv0: quoteForWindows(java), windowsVerbatimArguments: true })
    : spawn(java, args, { stdio: "inherit" });
  // Windows gives Ctrl+C to both processes, and can only kill the JVM outright.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => windows || child.kill(signal));
  child.on("error", (error) => fail(`Charter cannot run ${java}: ${error.message}`));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

const { java, copy, problem } = findJava(process.env, process.platform, (each) => unpackedCopy(packedJar, each));
if (java) run(java, copy);
else fail(problem);
