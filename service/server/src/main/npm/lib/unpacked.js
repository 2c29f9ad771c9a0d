// A copy of the jar that starts in half the time, made in the background by the first run and kept in the user's cache.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync, utimesSync } from "node:fs";
import { constants, homedir, setPriority } from "node:os";
import { isAbsolute, join } from "node:path";

const MINUTE = 60_000;
/** After this, a copy that is still unfinished has failed. */
const TIME_TO_UNPACK = 15 * MINUTE;
const UNUSED_LIFETIME = 30 * 24 * 60 * MINUTE;

/** The folder of the finished copy for this `jar` and this `java`, if there is one. */
export function unpackedCopy(jar, java) {
  try {
    const copy = join(copiesFolder(), nameFor([jar, java]));
    if (!isComplete(copy)) return undefined;
    utimesSync(copy, new Date(), new Date());
    return copy;
  } catch {
    return undefined;
  }
}

/** Starts making that copy, unless another command has or the cache cannot be written. */
export function startUnpacking(jar, java) {
  try {
    const copies = copiesFolder();
    const copy = join(copies, nameFor([jar, java]));
    mkdirSync(copies, { recursive: true, mode: 0o700 });
    removeStale(copies);
    // Of several commands that start at once, this fails for all but one.
    mkdirSync(copy);
    const flags = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
    const unpacking = spawn(java, [...flags, "-jar", jar, "unpack", "--serve", copy], { cwd: copies, stdio: "ignore", detached: true, windowsHide: true });
    unpacking.on("error", () => {}).unref();
    setPriority(unpacking.pid, constants.priority.PRIORITY_LOW);
  } catch {
    // The packed jar does the same, only later.
  }
}

function copiesFolder() {
  const chosen = process.env[process.platform === "win32" ? "LOCALAPPDATA" : "XDG_CACHE_HOME"];
  const cache = chosen && isAbsolute(chosen) ? chosen : join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(cache, "charter", "unpacked");
}

/** npm gives every file the same date, so a new one shows only in when it was made. */
function nameFor(files) {
  const identities = files.map((file) => [realpathSync(file), statSync(file).size, statSync(file).ctimeMs]);
  return createHash("sha256").update(JSON.stringify(identities)).digest("hex").slice(0, 16);
}

const isComplete = (copy) => existsSync(join(copy, "jvm.options"));

function removeStale(copies) {
  for (const copy of readdirSync(copies).map((name) => join(copies, name))) {
    const age = Date.now() - statSync(copy).mtimeMs;
    if (age > (isComplete(copy) ? UNUSED_LIFETIME : TIME_TO_UNPACK)) {
      // First, so that a copy which is only partly removed is never started.
      rmSync(join(copy, "jvm.options"), { force: true });
      rmSync(copy, { recursive: true, force: true });
    }
  }
}
