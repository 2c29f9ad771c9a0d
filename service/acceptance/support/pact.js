// What verifying a pact needs beside the kit: Pact's Rust verifier, and a backend that has changed.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { environment, temporaryFolder } from "./processes.js";
import { listen } from "./servers.js";

/** The base URL of the backend at `url`, as it would be if its replies had `other` wherever they have `text`. */
export async function replacing(url, text, other) {
  const { origin, pathname } = new URL(url);
  const proxy = await listen(async (request, response) => {
    const body = await buffer(request);
    const { method, headers } = request;
    const reply = await fetch(origin + request.url, { method, headers, body: body.length ? body : undefined });
    const kept = [...reply.headers].filter(([name]) => name === "content-type" || name === "etag");
    response.writeHead(reply.status, Object.fromEntries(kept));
    response.end((await reply.text()).replaceAll(text, other));
  });
  return proxy + pathname.replace(/\/$/, "");
}

export const renaming = (url, field, renamed) => replacing(url, `"${field}":`, `"${renamed}":`);

/** The verifier of Pact JS. It gives that verifier's own report, whether or not the pact passed. */
export async function verifyInRust(file, providerBaseUrl, providerStatesSetupUrl, options = {}) {
  const all = { pactUrls: [file], providerBaseUrl, providerStatesSetupUrl, providerStatesSetupTeardown: true, ...options };
  const [script, report] = [fileURLToPath(new URL("rust-verifier.js", import.meta.url)), join(temporaryFolder(), "report.json")];
  await promisify(execFile)(process.execPath, [script, JSON.stringify(all), report], { env: environment({ PACT_DO_NOT_TRACK: "true" }) });
  return JSON.parse(readFileSync(report, "utf8"));
}
