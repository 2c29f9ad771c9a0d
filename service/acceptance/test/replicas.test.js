// Two replicas in production behind the shipped Nginx configuration, sharing a real Redis.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { connect, eras } from "../support/clients.js";
import { startShippedNginx } from "../support/nginx.js";
import { startProvider } from "../support/oidc-provider.js";
import { bearer, callTool, firstEvent, given } from "../support/plain.js";
import { backend, eventually, freePort, jars, root, serve, start, temporaryFolder } from "../support/processes.js";

const AI_LIMIT = 4;
const [port, backendPort, redisPort] = [await freePort(), await freePort(), await freePort()];
const origin = `https://localhost:${port}`;
const url = `${origin}/mcp/`;

const backendSettings = { MCP_API_KEY: "secret-of-the-backend", DATA_DIR: temporaryFolder() };
const startBackend = () => backend("ignitionrag", backendSettings, { port: backendPort, args: ["--pact-states"] });
const redisArguments = ["--bind", "127.0.0.1", "--port", redisPort, "--appendonly", "yes", "--dir", temporaryFolder()];
const startRedis = () => start("redis-server", redisArguments, { ready: /Ready to accept/ });

const provider = await startProvider();
let redis = await startRedis();
const settings = {
  NODE_ENV: "production",
  BACKEND_URL: `http://127.0.0.1:${backendPort}`,
  MCP_API_KEY: backendSettings.MCP_API_KEY,
  BACKEND_TIMEOUT: "4000",
  PUBLIC_URL: origin,
  JWT_SECRET: randomUUID(),
  REDIS_URL: `redis://127.0.0.1:${redisPort}`,
  TRUSTED_PROXIES: "127.0.0.1",
  METRICS_TOKEN: "secret-of-the-scraper",
  RATE_LIMIT_AI: String(AI_LIMIT),
  ...provider.broker,
};
let [platform, blue, green] = await Promise.all([startBackend(), serve(jars.server, settings), serve(jars.server, settings)]);
const nginx = await startShippedNginx({ port, blue: blue.port, green: green.port });

const newKey = async () => (await given(platform, "an organisation")).organizationKey;
const status = async (path) => (await fetch(origin + path, { signal: AbortSignal.timeout(10_000) })).status;
const askAgent = (key) => callTool(url, key, "chat_with_agent", { agentId: "none", query: "Anyone there?" });

function rollout(...args) {
  const running = promisify(execFile)(join(root, "service/deploy/rollout"), ["--dir", nginx.folder, ...args]);
  return running.then((result) => ({ code: 0, ...result }), (failure) => failure);
}

const switchTo = async (colour) => assert.equal((await rollout("--watch", "0", colour)).code, 0);

/** A sign-in as a browser would make it, in steps that a test can come between. */
async function beginSignIn() {
  const redirect_uri = "http://localhost/callback";
  const code_verifier = randomUUID() + randomUUID();
  const send = (path, options) => fetch(new URL(path, origin), { redirect: "manual", signal: AbortSignal.timeout(10_000), ...options });
  const post = (path, form, headers) => send(path, { method: "POST", headers, body: new URLSearchParams(form) });

  const body = JSON.stringify({ redirect_uris: [redirect_uri], token_endpoint_auth_method: "none" });
  const registered = await send("/oauth/register", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const { client_id } = await registered.json();
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const query = { response_type: "code", client_id, redirect_uri, code_challenge, code_challenge_method: "S256", resource: url };
  const authorize = () => send(`/oauth/authorize?${new URLSearchParams(query)}`);
  const page = await authorize();
  assert.equal(page.status, 200);
  const headers = { Cookie: page.headers.get("set-cookie").split(";")[0] };
  const sign_in = /name="sign_in" value="([^"]+)"/.exec(await page.text())[1];
  const approve = () => post("/oauth/authorize", { sign_in, decision: "approve" }, headers);

  async function code() {
    const fromProvider = await provider.passThrough((await approve()).headers.get("location"));
    const toClient = await send(fromProvider, { headers });
    return new URL(toClient.headers.get("location")).searchParams.get("code");
  }
  const token = (form) => post("/oauth/token", { client_id, ...form });
  const redeem = async (code) => (await token({ grant_type: "authorization_code", code, code_verifier, redirect_uri })).json();
  return { authorize, approve, code, redeem, token, finish: async () => redeem(await code()) };
}

test("both replicas serve the official clients over HTTPS", async () => {
  const key = await newKey();
  for (const [colour, replica] of Object.entries({ green, blue })) {
    await switchTo(colour);
    for (const era of Object.keys(eras)) {
      for (const path of ["/mcp", "/mcp/"]) {
        assert.deepEqual((await (await connect(origin + path, key, era)).call("list_agents")).agents, []);
      }
    }
    await eventually(() => replica.output.includes('"tool":"list_agents"'), 5);
  }
});

test("Nginx passes discovery and streams, hides metrics, and overwrites a claimed address", async () => {
  const challenge = (await fetch(url, { method: "POST" })).headers.get("www-authenticate");
  const metadata = await (await fetch(/resource_metadata="([^"]+)"/.exec(challenge)[1])).json();
  assert.equal(metadata.resource, `${origin}/mcp`);

  const run = await given(platform, "a running run");
  const tenant = { ...bearer(settings.MCP_API_KEY), "X-Organization-Id": run.organizationId };
  assert.equal(await firstEvent(`${origin}/mcp/stream/${run.executionId}`, tenant), "start");

  for (const path of ["/metrics", "/mcp/metrics"]) {
    assert.equal((await fetch(origin + path, { headers: bearer(settings.METRICS_TOKEN) })).status, 404);
  }

  const headers = { "X-Forwarded-For": "192.0.2.7", "X-Real-IP": "192.0.2.7" };
  const requestId = (await callTool(url, "ign_wrong", "list_agents", {}, { headers })).headers.get("x-request-id");
  const event = await eventually(() => blue.output.split("\n").find((line) => line.includes(requestId)), 5);
  assert.equal(JSON.parse(event).address, "127.0.0.1");
});

test("a sign-in begun on one replica finishes on the other", async () => {
  const signIn = await beginSignIn();
  await switchTo("green");
  const code = await signIn.code();
  await switchTo("blue");
  const { access_token } = await signIn.redeem(code);
  await switchTo("green");

  await (await connect(url, access_token)).call("list_agents");
  assert.match(nginx.accessLog(), new RegExp(`GET /oauth/authorize .*:${blue.port} [^]*GET /oauth/callback .*:${green.port} `));
  assert.ok(!nginx.accessLog().includes("code="));
});

test("the replicas share one limit", async () => {
  const key = await newKey();
  const statuses = [];
  for (const colour of ["green", "blue"]) {
    await switchTo(colour);
    for (let call = 1; call < AI_LIMIT; call++) statuses.push((await askAgent(key)).status);
  }

  assert.deepEqual(statuses, [200, 200, 200, 200, 429, 429]);
});

test("a canary and a blue-green switch under load fail no request", async (t) => {
  const keys = [];
  while (keys.length < 8) keys.push(await newKey());
  const answers = [];
  let loading = true;
  const load = Promise.all(keys.map(async (key) => {
    while (loading) answers.push(await callTool(url, key, "list_agents").catch((error) => ({ text: String(error.cause ?? error) })));
  }));
  const logged = nginx.accessLog().length;

  const there = await rollout("--canary", "50", "--watch", "2", "green");
  const back = await rollout("--watch", "2", "blue");
  loading = false;
  await load;

  assert.deepEqual([there.code, back.code], [0, 0], there.stderr + back.stderr);
  assert.match(there.stdout, /green 50%[^]*green 100%/);
  assert.deepEqual(answers.filter((answer) => !answer.ok).map((answer) => answer.text), []);
  for (const { port } of [blue, green]) assert.ok(nginx.accessLog().includes(`:${port} `, logged));
  t.diagnostic(`${answers.length} calls`);
});

const outages = {
  backend: {
    stopped: [() => platform.stop("SIGKILL"), async () => (platform = await startBackend())],
    hung: [() => platform.child.kill("SIGSTOP"), () => platform.child.kill("SIGCONT")],
  },
  provider: { stopped: [provider.stop, provider.start], hung: [provider.hang, provider.resume] },
  redis: {
    stopped: [() => redis.stop(), async () => (redis = await startRedis())],
    hung: [() => redis.child.kill("SIGSTOP"), () => redis.child.kill("SIGCONT")],
  },
};

async function during([begin, end], checks) {
  await begin();
  await checks().finally(end);
}

for (const how of ["hung", "stopped"]) {
  test(`with the backend ${how}, a key gets 503 and a call an error, and both recover`, async () => {
    const [known, unseen] = [await newKey(), await newKey()];
    assert.ok((await callTool(url, known, "list_agents")).ok);

    await during(outages.backend[how], async () => {
      const [call, check] = await Promise.all([
        callTool(url, known, "list_agents"),
        callTool(url, unseen, "list_agents"),
        eventually(async () => (await status("/mcp/health")) === 503, 5),
      ]);
      assert.equal(call.failure, how === "hung" ? "BACKEND_TIMEOUT" : "BACKEND_UNAVAILABLE");
      assert.deepEqual([check.status, check.headers.has("retry-after"), check.headers.has("www-authenticate")], [503, true, false]);
      assert.equal(await status("/mcp/health/live"), 200);
    });

    await eventually(async () => (await callTool(url, unseen, "list_agents")).ok && (await status("/mcp/health")) === 200, 15);
  });

  test(`with the identity provider ${how}, sign-in gets 503, tokens keep working, and sign-in recovers`, async () => {
    const { access_token } = await (await beginSignIn()).finish();
    const signIn = await beginSignIn();

    await during(outages.provider[how], async () => {
      const [approval] = await Promise.all([signIn.approve(), eventually(async () => (await status("/oauth/health")) === 503, 5)]);
      assert.equal(approval.status, 503);
      assert.ok((await callTool(url, access_token, "list_agents")).ok);
    });

    assert.ok((await signIn.finish()).access_token);
  });

  test(`with Redis ${how}, sign-in gets 503, limits are local, and both recover`, async () => {
    const key = await newKey();
    const signIn = await beginSignIn();
    const { access_token, refresh_token } = await signIn.finish();
    const refresh = () => signIn.token({ grant_type: "refresh_token", refresh_token });

    await during(outages.redis[how], async () => {
      const refused = await Promise.all([refresh(), signIn.authorize(), callTool(`${green.url}/mcp`, access_token, "list_agents")]);
      assert.deepEqual(refused.map((reply) => reply.status), [503, 503, 503]);

      const statuses = [];
      for (let call = 0; call <= AI_LIMIT; call++) statuses.push((await askAgent(key)).status);
      assert.deepEqual(statuses, [200, 200, 200, 200, 429]);
      assert.ok((await callTool(url, key, "list_agents")).ok);
    });

    await eventually(async () => (await callTool(`${green.url}/mcp`, access_token, "list_agents")).ok, 10);
    await eventually(async () => (await refresh()).status === 200, 10);
  });
}

test("a switch to a replica that falls ill rolls back, and one to a dead replica never starts", async () => {
  const key = await newKey();
  const rolling = rollout("--watch", "30", "green");
  await eventually(async () => (await rollout("status")).stdout.includes("green 100%"), 10);
  await green.stop("SIGKILL");
  assert.ok((await callTool(url, key, "list_agents")).ok, "blue is green's backup");

  const { code, stderr } = await rolling;
  assert.equal(code, 1);
  assert.match(stderr, /green is not healthy[^]*Rolled back: blue has 100%/);

  const again = await rollout("green");
  assert.equal(again.code, 1);
  assert.match(again.stderr, /Nothing was changed: blue has 100%/);
});
