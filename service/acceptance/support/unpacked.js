// An unpacked jar with a class-data archive, as the image has it, starts in half the time. Running this file makes those copies.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const copies = fileURLToPath(new URL("../target/unpacked", import.meta.url));

/** Named after the build, so that no copy of an earlier one is ever used. */
function copyOf(jar) {
  const folder = join(copies, `${basename(jar, ".jar")}-${statSync(jar).ctimeMs}`);
  return { folder, jar: join(folder, basename(jar)), archive: join(folder, "classes.jsa") };
}

/** Java's arguments for the copy of `jar`, or for the jar itself if there is none. */
export function jarArguments(jar) {
  const copy = existsSync(jar) ? copyOf(jar) : undefined;
  return copy && existsSync(copy.archive) ? [`-XX:SharedArchiveFile=${copy.archive}`, "-jar", copy.jar] : ["-jar", jar];
}

async function unpack(jar, settings) {
  const copy = copyOf(jar);
  execFileSync("java", ["-Djarmode=tools", "-jar", jar, "extract", "--destination", copy.folder]);
  const env = { PATH: process.env.PATH, PORT: "0", MCP_HOST: "127.0.0.1", DATA_DIR: join(copy.folder, "data"), ...settings };
  const flags = ["-XX:TieredStopAtLevel=1", "-Xlog:disable", `-XX:ArchiveClassesAtExit=${copy.archive}`];
  const rehearsal = spawn("java", [...flags, "-jar", copy.jar], { env, stdio: ["ignore", "pipe", "inherit"] });
  rehearsal.stdout.on("data", (text) => text.includes("listening on port") && rehearsal.kill());
  await once(rehearsal, "close");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const built = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
  rmSync(copies, { recursive: true, force: true });
  await Promise.all([
    unpack(built("app/target/charter.jar"), {}),
    unpack(built("server/target/charter-server.jar"), { BACKEND_URL: "http://127.0.0.1:9", MCP_API_KEY: "rehearsal" }),
  ]);
}
