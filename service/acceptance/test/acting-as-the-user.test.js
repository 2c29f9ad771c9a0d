// Two ordinary users of a real Gitea, each with a private repository, in each way of acting as them that Gitea has.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../support/clients.js";
import { logInToGitea, owner, startGitea } from "../support/gitea.js";
import { callTool } from "../support/plain.js";
import { createKey, eventually, freePort, jars, run, serve, start, temporaryFolder } from "../support/processes.js";
import { forwardTo } from "../support/servers.js";
import { newPage, signIn, withKey } from "../support/sign-in.js";
import { listenSecurely } from "../support/tls.js";

const TOKEN_SECONDS = 6;
const users = ["bob", "cyd"];
const contracts = temporaryFolder();
const tokens = {};
let gitea;

const serveGitea = (settings) => serve(jars.server, { GITEA_TOKEN: gitea.token, ...settings }, ["serve", contracts, "--url", gitea.url]);

async function command(server, ...args) {
  const { code, stdout, stderr } = await run(jars.server, args, server.env);
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

const keyFor = (server, user) => createKey(server, "--catalogue", "gitea", "--user", user);

async function assertActsAs(user, client) {
  const found = await client.call("repo_search");
  assert.deepEqual(found.data.map(({ full_name }) => full_name), [`${user}/diary`]);
  for (const other of [owner, ...users].filter((name) => name !== user)) {
    assert.equal((await client.failure("repo_get", { owner: other, repo: "diary" })).code, "NOT_FOUND");
  }
  const { number } = await client.call("issue_create_issue", { owner: user, repo: "diary", title: "Mine" });
  assert.equal((await gitea.json(`/repos/${user}/diary/issues/${number}`)).user.login, user);
}

before(async () => {
  gitea = await startGitea({ tokenSeconds: TOKEN_SECONDS });
  for (const user of users) tokens[user] = gitea.addUser(user);
  for (const user of [owner, ...users]) await gitea.json(`/admin/users/${user}/repos`, { name: "diary", private: true });
  const chosen = ["userGetCurrent", "repoSearch", "repoGet", "issueCreateIssue"].flatMap((id) => ["--include", id]);
  const imported = await run(jars.codegen, ["import", gitea.description, "--name", "gitea", "--out", `${contracts}/gitea`, ...chosen]);
  assert.equal(imported.code, 0, imported.stderr);
});

test("by a header, beside the administrator's token", async () => {
  const server = await serveGitea({ GITEA_ACT_AS: "header:Sudo" });
  const url = `${server.url}/mcp/gitea`;
  const [bob, cyd, stranger] = await Promise.all([...users, "stranger"].map((user) => keyFor(server, user)));

  await assertActsAs("bob", await connect(url, bob));
  await assertActsAs("cyd", await signIn(url, withKey(cyd)));

  const owners = { owner, repo: "diary" };
  assert.equal((await callTool(url, bob, "repo_get", owners, { headers: { Sudo: owner } })).failure, "NOT_FOUND");
  assert.equal((await callTool(url, bob, "repo_get", { ...owners, sudo: owner })).failure, "INVALID_ARGUMENTS");
  assert.equal((await callTool(url, stranger, "repo_get", owners)).failure, "NOT_FOUND");
  await server.stop();
});

test("with their own keys, until Gitea revokes one", async () => {
  const server = await serveGitea({ GITEA_ACT_AS: "own-key", GITEA_KEY_CHECK: "userGetCurrent", GITEA_KEY_USER: "login" });
  const url = `${server.url}/mcp/gitea`;
  const [bob, cyd] = [await connect(url, tokens.bob), await signIn(url, withKey(tokens.cyd))];

  await assertActsAs("bob", bob);
  await assertActsAs("cyd", cyd);
  assert.equal((await callTool(url, "made-up", "repo_search")).status, 401);

  await gitea.deleteTokenOf("cyd");
  assert.equal((await cyd.failure("repo_search")).code, "USER_CREDENTIAL_REFUSED");
  await assert.rejects(cyd.call("repo_search"), /unauthorized/i);
  await assertActsAs("bob", bob);
  assert.doesNotMatch(server.output, new RegExp(Object.values(tokens).join("|")));
  await server.stop();
});

describe("by a connection, on two replicas that take turns", () => {
  const clients = {};
  let replicas, settings, origin, keys;
  let turn = 0;

  const authorise = (user) => async (page) => {
    await logInToGitea(user)(page);
    await page.getByRole("button", { name: "Authorize Application" }).click();
  };

  async function open(link, key) {
    const page = await newPage();
    await page.goto(link);
    await page.getByLabel(/key for this server/).fill(key);
    await page.getByRole("button", { name: /Continue|Disconnect/ }).click();
    return page;
  }

  const linkIn = ({ hint }) => /https:\S+/.exec(hint)[0];

  before(async () => {
    const redisPort = await freePort();
    await start("redis-server", ["--bind", "127.0.0.1", "--port", redisPort, "--dir", temporaryFolder()], { ready: /Ready to accept/ });
    origin = await listenSecurely(forwardTo(() => replicas[turn++ % 2].port));
    const application = { name: "Charter", redirect_uris: [`${origin}/oauth/connect/gitea/callback`], confidential_client: true };
    const { client_id, client_secret } = await gitea.json("/user/applications/oauth2", application);
    settings = {
      NODE_ENV: "production",
      PUBLIC_URL: origin,
      TRUSTED_PROXIES: "127.0.0.1",
      REDIS_URL: `redis://127.0.0.1:${redisPort}`,
      JWT_SECRET: randomUUID(),
      CONNECTION_SECRET: randomUUID(),
      GITEA_ACT_AS: "connect",
      GITEA_OAUTH_CLIENT_ID: client_id,
      GITEA_OAUTH_CLIENT_SECRET: client_secret,
      GITEA_OAUTH_AUTHORIZE_URL: `${gitea.origin}/login/oauth/authorize`,
      GITEA_OAUTH_TOKEN_URL: `${gitea.origin}/login/oauth/access_token`,
    };
    replicas = await Promise.all([serveGitea(settings), serveGitea(settings)]);
    const [bob, cyd] = await Promise.all(users.map((user) => keyFor(replicas[0], user)));
    keys = { bob, cyd };
  });

  test("one connects while signing in", async () => {
    clients.bob = await signIn(`${origin}/mcp/gitea`, async (page) => {
      await withKey(keys.bob)(page);
      await authorise("bob")(page);
    });

    await assertActsAs("bob", clients.bob);
  });

  test("the other by the link in a tool's error, which is nobody else's and works once", async () => {
    clients.cyd = await connect(`${origin}/mcp/gitea`, keys.cyd);
    const failure = await clients.cyd.failure("repo_search");
    assert.equal(failure.code, "USER_CREDENTIAL_REQUIRED");

    await (await open(linkIn(failure), keys.bob)).getByText("made for another user").waitFor();
    const page = await open(linkIn(failure), keys.cyd);
    await authorise("cyd")(page);
    await page.getByText("is connected").waitFor();

    await assertActsAs("cyd", clients.cyd);
    assert.equal((await fetch(linkIn(failure))).status, 403);
  });

  test("expired tokens are renewed once, which is all that Gitea allows", async () => {
    const renewals = () => gitea.output.match(/completed POST \/login\/oauth\/access_token.*/g);
    const before = renewals().length;
    await sleep(TOKEN_SECONDS * 1000);

    const answers = await Promise.all(Array.from({ length: 10 }, () => clients.bob.call("user_get_current")));

    assert.deepEqual(new Set(answers.map(({ login }) => login)), new Set(["bob"]));
    await eventually(() => renewals().length > before, 5);
    assert.deepEqual(renewals().filter((line) => !line.includes("200 OK")), []);
  });

  test("connections outlive a restart with another JWT_SECRET", async () => {
    await Promise.all(replicas.map((replica) => replica.stop()));
    const rotated = await serveGitea({ ...settings, JWT_SECRET: randomUUID() });
    replicas = [rotated, rotated];

    for (const user of users) await assertActsAs(user, await connect(`${origin}/mcp/gitea`, keys[user]));
    assert.match(await command(rotated, "connections", "list"), /gitea +bob .*\ngitea +cyd /);
  });

  test("revoking at Gitea ends one user's access, and so does disconnecting", async () => {
    const page = await newPage();
    await page.goto(`${gitea.origin}/user/settings/applications`);
    await logInToGitea("cyd")(page);
    await page.getByRole("button", { name: "Revoke" }).click();
    await page.getByRole("button", { name: "Yes" }).click();
    await page.getByText("revoked successfully").waitFor();

    assert.match(linkIn(await clients.cyd.failure("repo_search")), /\/oauth\/connect\/gitea\?link=/);
    const bob = await connect(`${origin}/mcp/gitea`, keys.bob);
    await assertActsAs("bob", bob);

    await (await open(`${origin}/oauth/disconnect/gitea`, keys.bob)).getByText("is disconnected").waitFor();
    assert.equal((await bob.failure("repo_search")).code, "USER_CREDENTIAL_REQUIRED");
    assert.doesNotMatch(await command(replicas[0], "connections", "list"), /bob|cyd/);
  });
});
