// Two replicas on one Redis, in front of a backend that has no ETags.
import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { callTool } from "../support/plain.js";
import { eventually, freePort, jars, serve, start } from "../support/processes.js";
import { listen } from "../support/servers.js";

const KEY = "ign_acme";
const graphs = new Map();
const nodesOf = (id) => graphs.get(id)?.nodes ?? [];
let beforeWrite = async () => {};

const platform = await listen(async (request, response) => {
  const answer = (body) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
  const id = request.url.split("/").at(-1);
  if (id === "validate-key") return answer({ organizationId: "acme", userId: "ann", scopeType: "organization" });
  if (request.method === "PATCH") {
    const { graph } = await json(request);
    await beforeWrite();
    graphs.set(id, graph);
  }
  answer({ id, name: "Shared", graph: { nodes: nodesOf(id), edges: [] } });
});

const redisPort = await freePort();
await start("redis-server", ["--bind", "127.0.0.1", "--port", redisPort, "--save", ""], { ready: /Ready to accept/ });
const settings = {
  NODE_ENV: "production",
  BACKEND_URL: platform,
  MCP_API_KEY: "secret-of-the-backend",
  PUBLIC_URL: "https://charter.example",
  JWT_SECRET: randomUUID(),
  REDIS_URL: `redis://127.0.0.1:${redisPort}`,
  TRUSTED_PROXIES: "127.0.0.1",
};
const [blue, green] = await Promise.all([serve(jars.server, settings), serve(jars.server, settings)]);
for (const { url } of [blue, green]) await eventually(async () => (await fetch(`${url}/oauth/health`)).ok);

const addNode = (replica, workflowId) =>
  callTool(`${replica.url}/mcp`, KEY, "add_node", { workflowId, nodeType: "trigger.manual" }, { seconds: 60 });

test("40 parallel edits through two replicas are all stored", async () => {
  const answers = await Promise.all(Array.from({ length: 40 }, (_, i) => addNode(i % 2 ? blue : green, "parallel")));

  assert.deepEqual(answers.filter(({ ok }) => !ok).map(({ text }) => text), []);
  assert.equal(nodesOf("parallel").length, 40);
});

test("a sign-in under way outlasts 10,100 registrations from as many senders", async () => {
  const redirect_uri = "http://localhost/callback";
  const code_verifier = randomUUID() + randomUUID();
  const post = (path, body, headers) => fetch(blue.url + path, { method: "POST", body, headers, redirect: "manual" });
  async function register(address) {
    const body = JSON.stringify({ redirect_uris: [redirect_uri], token_endpoint_auth_method: "none" });
    const reply = await post("/oauth/register", body, { "Content-Type": "application/json", "X-Forwarded-For": address });
    assert.equal(reply.status, 201);
    return (await reply.json()).client_id;
  }
  const client_id = await register("192.0.2.1");
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const query = new URLSearchParams({ response_type: "code", client_id, code_challenge, code_challenge_method: "S256" });
  const page = await fetch(`${blue.url}/oauth/authorize?${query}`);
  const sign_in = /name="sign_in" value="([^"]+)"/.exec(await page.text())[1];

  let sent = 0;
  await Promise.all(Array.from({ length: 8 }, async () => {
    while (sent < 10_100) await register(`2001:db8:0:${(++sent).toString(16)}::1`);
  }));

  const cookie = { Cookie: page.headers.get("set-cookie").split(";")[0] };
  const approved = await post("/oauth/authorize", new URLSearchParams({ sign_in, decision: "approve", key: KEY }), cookie);
  const code = new URL(approved.headers.get("location")).searchParams.get("code");
  const tokens = await post("/oauth/token", new URLSearchParams({ grant_type: "authorization_code", client_id, code, code_verifier }));
  assert.equal(tokens.status, 200, await tokens.text());
});

test("the write of a replica that dies mid-edit is kept, and the other replica goes on", async () => {
  const [arrived, killed] = [Promise.withResolvers(), Promise.withResolvers()];
  beforeWrite = () => {
    beforeWrite = async () => {};
    arrived.resolve();
    return killed.promise;
  };
  const doomed = assert.rejects(addNode(green, "interrupted"));
  await arrived.promise;
  await green.stop("SIGKILL");
  const next = addNode(blue, "interrupted");
  setTimeout(killed.resolve, 1000);

  const [answer] = await Promise.all([next, doomed, killed.promise]);
  assert.ok(answer.ok, answer.text);
  assert.equal(nodesOf("interrupted").length, 2);
});
