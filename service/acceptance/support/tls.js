// A certificate for localhost that this process trusts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setDefaultCACertificates } from "node:tls";
import { temporaryFolder } from "./processes.js";
import { listen } from "./servers.js";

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

/** Like `listen`, with that certificate. Without an `address`, the origin's host is localhost. */
export function listenSecurely(handler, address) {
  const pem = { cert: readFileSync(certificate.cert), key: readFileSync(certificate.key) };
  return listen(handler, { address, host: address ?? "localhost", pem });
}
