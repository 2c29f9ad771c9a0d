// What the soaks share: their options, the server under test and the report.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const SECRET = "secret-of-the-soak";
const file = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The command line's options. One whose default is a number must be a whole number above 0. */
export function options(defaults) {
  const entries = Object.entries(defaults);
  const { values } = parseArgs({ options: Object.fromEntries(entries.map(([name, value]) => [name, { type: "string", default: `${value}` }])) });
  for (const [name] of entries.filter(([, value]) => typeof value === "number")) {
    if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a whole number above 0.`);
    values[name] = Number(values[name]);
  }
  return values;
}

/** charter-server.jar in production, with the shipped flags and then `flags`. If it ends, so does this process. */
export async function startServer(settings, flags = []) {
  const env = { PATH: process.env.PATH, NODE_ENV: "production", PORT: "0", MCP_HOST: "127.0.0.1", MCP_API_KEY: SECRET, ...settings };
  const command = [`@${file("../../deploy/jvm.options")}`, ...flags, "-jar", file("../../server/target/charter-server.jar")];
  const child = spawn("java", command, { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  child.on("close", (code) => report({ "The server": [`ended with ${code}`, false] }));
  const server = { pid: child.pid, audited: 0 };
  server.port = await new Promise((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      if (line.includes('"logger_name":"audit"')) return server.audited++;
      if (!/"request refused"|"slow request"/.test(line)) console.error(line);
      const listening = /listening on port (\d+)/.exec(line);
      if (listening) resolve(Number(listening[1]));
    });
  });
  return server;
}

/** Prints `{name: [figure, passed]}` as a table's rows, and exits. */
export function report(rows) {
  for (const [name, [figure, passed]] of Object.entries(rows)) console.log(`| ${name} | ${figure} |${passed ? "" : " FAILED"}`);
  process.exit(Object.values(rows).every(([, passed]) => passed) ? 0 : 1);
}
