import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { freePort, jars, quickStart, root, start, temporaryFolder } from "../support/processes.js";

const tunnel = join(root, "service/deploy/tunnel");

/** Settings under which `ngrok` is a shell script, which opens no tunnel. */
function standIn(script) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "ngrok"), `#!/bin/sh\necho "$$ $*" > "${folder}/started"\n${script}\n`, { mode: 0o755 });
  return { PATH: `${folder}:${process.env.PATH}`, NGROK_AUTHTOKEN: "hunter2", DATA_DIR: folder };
}

test("the server advertises the tunnel's URL, and both end together", async (t) => {
  const port = await freePort();
  const env = {
    ...standIn(`echo '{"lvl":"info","msg":"started tunnel","url":"https://mine.ngrok.example"}'; exec sleep 120`),
    PORT: String(port),
    NGROK_DOMAIN: "mine.ngrok.example",
    EH_API_URL: `http://127.0.0.1:${port}/unused`,
    EH_TOKEN: "unused",
  };
  const running = await start(tunnel, ["java", ...quickStart, "-jar", jars.server], { env, ready: /https:\/\/mine\.ngrok\.example\/mcp/ });
  t.after(() => running.stop());

  const metadata = `http://127.0.0.1:${port}/.well-known/oauth-authorization-server`;
  assert.equal((await (await fetch(metadata)).json()).issuer, "https://mine.ngrok.example");
  const [pid, ...args] = readFileSync(join(env.DATA_DIR, "started"), "utf8").trim().split(" ");
  assert.equal(args.join(" "), `http 127.0.0.1:${port} --log stdout --log-format json --url mine.ngrok.example`);

  await running.stop();
  await assert.rejects(fetch(metadata));
  assert.throws(() => process.kill(Number(pid), 0), { code: "ESRCH" });
});

test("a refused token is reported by its code, without the token", async () => {
  const env = standIn(`echo "Your authtoken: $NGROK_AUTHTOKEN ERR_NGROK_105"; exit 1`);

  const { output } = await start(tunnel, ["true"], { env, ready: /opened no tunnel/ });

  assert.match(output, /ERR_NGROK_105/);
  assert.doesNotMatch(output, /hunter2/);
});
