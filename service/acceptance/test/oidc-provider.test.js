// The official clients, Charter and the real oidc-provider, with no setting beyond those of each mode.
import assert from "node:assert/strict";
import { before, beforeEach, test } from "node:test";
import { connect, connectOver, eras } from "../support/clients.js";
import { startProvider } from "../support/oidc-provider.js";
import { callTool } from "../support/plain.js";
import { createKey, environment, eventually, jars, launching, serve, temporaryFolder } from "../support/processes.js";
import { shopRequiring, toolNames } from "../support/shop.js";
import { callRefreshAndRevoke, signIn } from "../support/sign-in.js";

const tools = { ignitionrag: "list_agents", miadi: "miadi-get-forge-state" };
const endpoints = {
  ignitionrag: ["", "/mcp", "/mcp/", "/ignitionrag", "/mcp/ignitionrag", "/mcp?readOnly=true"],
  miadi: ["/jsonrpc", "/mcp/jsonrpc", "/miadi", "/mcp/miadi", "/mcp/jsonrpc?readOnly=true"],
};
const everyEndpoint = Object.entries(endpoints)
  .flatMap(([catalogue, paths]) => paths.map((path) => ({ catalogue, path })))
  .map((endpoint, index) => ({ ...endpoint, era: Object.keys(eras)[index % 2] }));

const provider = await startProvider(["ignitionrag", "miadi", "shop"]);
const shopArguments = await shopRequiring("roles");
let resourceServer, broker, shop;

before(async () => {
  [resourceServer, broker, shop] = await Promise.all([
    serve(jars.charter, { OAUTH_ISSUER: provider.issuer, MIADI_ALLOWED_USERS: "ann" }),
    serve(jars.charter, { ...provider.broker, OAUTH_USER_CLAIM: "email", MIADI_ALLOWED_USERS: "ann@acme.example" }),
    serve(jars.server, { ...provider.broker, SHOP_ALLOWED_USERS: "cyd" }, shopArguments),
  ]);
});
beforeEach(() => (provider.user = "ann"));

const nothing = async () => {};
const allow = (page) => page.getByRole("button", { name: "Allow" }).click();

function refresh(server, { kept }) {
  const body = new URLSearchParams({ grant_type: "refresh_token", client_id: kept.client.client_id, refresh_token: kept.tokens.refresh_token });
  return fetch(`${server.url}/oauth/token`, { method: "POST", body });
}

for (const { catalogue, path, era } of everyEndpoint) {
  test(`the provider's token for "${path}" is for ${catalogue} alone`, async () => {
    const client = await signIn(resourceServer.url + path, nothing, { era });

    await client.call(tools[catalogue]);
    const other = catalogue === "miadi" ? "ignitionrag" : "miadi";
    assert.equal((await callTool(`${resourceServer.url}/mcp/${other}`, client.kept.tokens.access_token, tools[other])).status, 401);
  });

  test(`a brokered sign-in at "${path}" gives ${catalogue}`, async () => {
    await callRefreshAndRevoke(await signIn(broker.url + path, allow, { era }), tools[catalogue]);
  });
}

test("the log says which audience a refused token had, and never the token", async () => {
  const { access_token } = (await signIn(`${resourceServer.url}/mcp`, nothing)).kept.tokens;
  await callTool(`${resourceServer.url}/mcp/miadi`, access_token, tools.miadi);

  const line = `"check":"audience","expected":"${resourceServer.url}/mcp/miadi","found":"${resourceServer.url}/mcp"`;
  await eventually(() => resourceServer.output.includes(line), 10);
  assert.ok(!resourceServer.output.includes(access_token.split(".")[2]));
});

test("userinfo names a user whose ID token has only a subject, until the account is disabled or leaves its organisation", async () => {
  const changes = { disabled: () => delete provider.accounts.disabled, leaver: () => delete provider.accounts.leaver.org_id };
  for (const [user, change] of Object.entries(changes)) {
    provider.accounts[(provider.user = user)] = { email: `${user}@acme.example`, email_verified: true, org_id: "acme" };
    const client = await signIn(`${broker.url}/mcp`, allow);
    client.kept.tokens = await (await refresh(broker, client)).json();
    const userinfo = () => fetch(`${broker.url}/oauth/userinfo`, { headers: { Authorization: `Bearer ${client.kept.tokens.access_token}` } });
    const { sub, organization_id } = await (await userinfo()).json();
    assert.deepEqual([sub, organization_id], [`${user}@acme.example`, "acme"]);

    change();

    assert.equal((await (await refresh(broker, client)).json()).error, "invalid_grant");
    assert.equal((await userinfo()).status, 401);
  }
});

test("a toolset is there for as long as the provider gives its role", async () => {
  provider.accounts[(provider.user = "cyd")] = { roles: ["accountant"] };
  const client = await signIn(`${shop.url}/mcp`, allow);
  await client.call("get_ledger");

  provider.accounts.cyd = {};
  client.kept.tokens = { ...client.kept.tokens, access_token: "eyJ.expired.token" };

  assert.deepEqual(await toolNames(client), ["get_prices"]);
  await assert.rejects(client.call("get_ledger"), /Unknown tool/);
});

test("a key, the local user and stdio have only the roles that the operator gives", async () => {
  const env = environment({ MCP_TRANSPORT: "stdio", DATA_DIR: temporaryFolder(), SHOP_USER_ID: "ann", LOCAL_CLAIMS: "roles=clerk,accountant" });
  const args = [...launching(jars.server), ...shopArguments];
  const [key, overStdio] = await Promise.all([
    createKey(shop, "--catalogue", "shop", "--user", "ann", "--claim", "roles=clerk,accountant"),
    connectOver(new eras["2025-11-25"].Stdio({ command: "java", args, env, stderr: "ignore" })),
  ]);

  await overStdio.call("get_ledger");
  await (await connect(`${shop.url}/mcp`, key)).call("get_ledger");
  assert.deepEqual(await toolNames(await connect(`${shop.url}/mcp`, /chl_[\w-]+/.exec(shop.output)[0])), ["get_prices"]);
});
