// Finds a Java that can run Charter, or says how to get one.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const OLDEST = 17;

const INSTALL = {
  darwin: "brew install --cask temurin",
  win32: "winget install EclipseAdoptium.Temurin.21.JRE",
  linux: "sudo apt install default-jre-headless    (Debian 12, Ubuntu 24.04 or later)",
};

/** `{java, copy}` for the first that is new enough in JAVA_HOME and then on PATH, or else `{problem}`. One that has made a copy is not asked. */
export function findJava(env, platform, copyMadeBy) {
  const name = platform === "win32" ? "java.exe" : "java";
  const unquoted = (folder) => folder.replace(/^"(.*)"$/, "$1");
  const home = env.JAVA_HOME && join(unquoted(env.JAVA_HOME), "bin", name);
  // A relative entry would run whatever the current folder holds.
  const onPath = (env.PATH ?? "").split(delimiter).map(unquoted).filter(isAbsolute).map((folder) => join(folder, name));
  const seen = home && !existsSync(home) ? [`JAVA_HOME is ${env.JAVA_HOME}, which has no bin/${name}.`] : [];
  for (const java of new Set([home, ...onPath].filter((file) => file && existsSync(file)))) {
    const copy = copyMadeBy(java);
    if (copy) return { java, copy };
    const version = versionOf(java);
    if (version >= OLDEST) return { java };
    seen.push(version ? `${java} is Java ${version}.` : `${java} does not run.`);
  }
  const problem = [
    `Charter needs Java ${OLDEST} or later, and found none in JAVA_HOME or on PATH.`,
    ...seen,
    `Install it from https://adoptium.net${INSTALL[platform] ? `, or with:\n\n  ${INSTALL[platform]}\n` : "."}`,
    "If it is installed already, set JAVA_HOME to its folder. A desktop client needs that in its configuration's env.",
  ];
  return { problem: problem.join("\n") };
}

/** Java 8 calls itself 1.8. */
function versionOf(java) {
  const { stderr } = spawnSync(java, ["-version"], { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"], windowsHide: true });
  return Number(/ version "(?:1\.)?(\d+)/.exec(stderr ?? "")?.[1] ?? 0);
}

/** Always in quotes: java.exe would replace a bare pattern such as `get_*` with the files that it matches. */
export const quoteForWindows = (argument) => `"${argument.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;
