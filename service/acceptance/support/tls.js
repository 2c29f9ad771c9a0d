// A certificate for localhost that this process trusts, and small servers that use it.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { after } from "node:test";
import { setDefaultCACertificates } from "node:tls";
import { temporaryFolder } from "./processes.js";

const folder = temporaryFolder();
export const certificate = { cert: join(folder, "cert.pem"), key: join(folder, "key.pem") };

execFileSync("openssl", [
  ..."req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost".split(" "),
  ...["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1", "-keyout", certificate.key, "-out", certificate.cert],
], { stdio: "ignore" });
setDefaultCACertificates([readFileSync(certificate.cert, "utf8")]);

/** The setting with which a JVM trusts the certificate too. */
export function javaTrust() {
  const store = join(temporaryFolder(), "trust.p12");
  execFileSync("keytool", ["-importcert", "-noprompt", "-file", certificate.cert, "-keystore", store, "-storepass", "changeit"], { stdio: "ignore" });
  return { JAVA_TOOL_OPTIONS: `-Djavax.net.ssl.trustStore=${store} -Djavax.net.ssl.trustStorePassword=changeit` };
}

const servers = [];
after(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Serves `handler` on loopback and resolves to its origin. */
export async function listen(handler, { secure = false, address } = {}) {
  const pem = { cert: readFileSync(certificate.cert), key: readFileSync(certificate.key) };
  const server = (secure ? createSecureServer(pem, handler) : createServer(handler)).listen(0, address ?? "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `${secure ? "https" : "http"}://${address ?? "localhost"}:${server.address().port}`;
}

/** A handler that passes each request to whichever loopback port `port()` names at the time. */
export const forwardTo = (port) => (incoming, response) => {
  const headers = { ...incoming.headers, "x-forwarded-for": incoming.socket.remoteAddress };
  const onward = request({ host: "127.0.0.1", port: port(), method: incoming.method, path: incoming.url, headers });
  onward.on("response", (reply) => reply.on("error", () => response.destroy()).pipe(response.writeHead(reply.statusCode, reply.rawHeaders)));
  onward.on("error", () => response.destroy());
  response.on("close", () => onward.destroy());
  incoming.pipe(onward);
};
