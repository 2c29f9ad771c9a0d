// The copy of charter-server.jar that the image starts.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { environment, jars, root, start, temporaryFolder } from "../support/processes.js";

const run = (command, args, settings) => promisify(execFile)(command, args, { env: environment(settings) }).catch((failure) => failure);

const folder = join(temporaryFolder(), "l'app à moi");
// The rehearsal would refuse to start if it saw the user's settings.
const unpacked = await run(join(root, "service/deploy/unpack"), [jars.server, folder], { REDIS_URL: "not a URL" });
assert.equal(unpacked.code, undefined, unpacked.stderr);

/** With -Xshare:on, Java ends if it cannot use the archive. */
const startCopy = (flags, settings) =>
  start("java", [`@${folder}/jvm.options`, "-Xshare:on", ...flags, "-jar", join(folder, "charter-server.jar")], {
    env: { PORT: "0", DATA_DIR: temporaryFolder(), BACKEND_URL: "http://127.0.0.1:9", MCP_API_KEY: "unused", ...settings },
    cwd: temporaryFolder(),
    ready: /listening on port (\d+)/,
  });

test("it holds the shipped flags and nothing of the rehearsal, and is never written over", async () => {
  assert.deepEqual(readdirSync(folder).sort(), ["charter-server.jar", "classes.jsa", "jvm.options", "lib"]);
  assert.ok(readFileSync(join(folder, "jvm.options"), "utf8").startsWith(readFileSync(join(root, "service/deploy/jvm.options"), "utf8")));

  const again = await run("java", ["-jar", jars.server, "unpack", folder]);
  assert.equal(again.code, 1);
  assert.match(again.stderr, /is not empty/);
});

test("it starts from its archive while Flight Recorder watches classes load", async () => {
  const server = await startCopy(["-XX:StartFlightRecording=settings=none"]);
  assert.equal((await fetch(`http://127.0.0.1:${server.ready[1]}/health/live`)).status, 200);
  await server.stop();
});

test("it serves HTTPS by Spring's own settings", async () => {
  const store = join(temporaryFolder(), "server.p12");
  const keytool = (...args) => run("keytool", [...args, "-keystore", store, "-storepass", "password"]);
  await keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1");
  const { stdout: ca } = await keytool("-exportcert", "-rfc");

  const server = await startCopy([], { SERVER_SSL_KEY_STORE: store, SERVER_SSL_KEY_STORE_PASSWORD: "password" });
  const [response] = await once(get(`https://127.0.0.1:${server.ready[1]}/health/live`, { ca, agent: false }), "response");
  assert.equal(response.resume().statusCode, 200);
  await server.stop();
});
