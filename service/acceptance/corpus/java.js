// Generates a catalogue's Java as a build does, and compiles it against the server's own libraries.
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);

async function classPathOf(jar, folder) {
  mkdirSync(folder, { recursive: true });
  await run("jar", ["xf", jar, "BOOT-INF"], { cwd: folder });
  return `${folder}/BOOT-INF/classes:${folder}/BOOT-INF/lib/*`;
}

/** Resolves to the number of source files, or rejects with what the generator or the compiler said. */
export async function compile(contracts, jars, scratch) {
  const build = join(scratch, "build");
  const generator = await classPathOf(jars.codegen, join(scratch, "codegen"));
  const generate = fileURLToPath(new URL("Generate.java", import.meta.url));
  await run("java", ["-XX:TieredStopAtLevel=1", "-cp", generator, generate, contracts, build]);

  const sources = readdirSync(build, { recursive: true }).filter((name) => name.endsWith(".java"));
  writeFileSync(join(build, "sources"), sources.join("\n"));
  const libraries = await classPathOf(jars.server, join(scratch, "server"));
  const options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-encoding", "UTF-8", "-d", "classes"];
  await run("javac", [...options, "-cp", libraries, "@sources"], { cwd: build });
  return sources.length;
}
