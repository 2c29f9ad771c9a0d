import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { broker, direct, logInAs, shopApi, startKeycloak, throughBroker } from "../support/keycloak.js";
import { backend, createKey, eventually, jars, serve } from "../support/processes.js";
import { forwardTo, listen } from "../support/servers.js";
import { shopRequiring, toolNames } from "../support/shop.js";
import { callRefreshAndRevoke, signIn, withKey } from "../support/sign-in.js";
import { listenSecurely } from "../support/tls.js";

const tool = "miadi-get-forge-state";
let keycloak, miadi, server, origin;

before(async () => {
  const EH_TOKEN = "token-of-the-tests";
  const [embedded] = await Promise.all([backend("miadi", { EH_TOKEN }), startKeycloak().then((started) => (keycloak = started))]);
  // The real API has the 26 published operations alone, so it cannot vouch for a user.
  const published = (request, response) =>
    request.url.startsWith("/api/users/") ? response.writeHead(404).end("Not found") : forwardTo(() => embedded.port)(request, response);
  origin = await listenSecurely(forwardTo(() => server.port));
  miadi = {
    NODE_ENV: "production",
    PUBLIC_URL: origin,
    TRUSTED_PROXIES: "127.0.0.1",
    JWT_SECRET: "j".repeat(32),
    EH_API_URL: await listen(published),
    EH_TOKEN,
  };
});

async function serveMiadi(settings) {
  await server?.stop();
  server = await serve(jars.server, { ...miadi, ...settings });
}

/** Acts, and then expects Charter's error page in place of the way back to the client. */
async function refusedWith(words, url, act) {
  const stop = new Error("refused as expected");
  const expectRefusal = async (page) => {
    await act(page);
    await page.getByText(words).waitFor();
    throw stop;
  };
  await assert.rejects(signIn(url, expectRefusal), stop);
}

test("IgnitionRAG through the broker: the tenant comes from a claim, and a user without one, or disabled later, is refused", async () => {
  const charter = await serve(jars.charter, { OAUTH_ISSUER: keycloak.issuer, ...broker });
  await eventually(() => charter.output.includes(`${charter.url}/oauth/callback`), 5);

  const client = await signIn(charter.url, throughBroker("ann"));

  const headers = { Authorization: `Bearer ${client.kept.tokens.access_token}` };
  const { sub, organization_id, scope_type } = await (await fetch(`${charter.url}/oauth/userinfo`, { headers })).json();
  assert.deepEqual([sub, organization_id, scope_type], ["ann", "acme", "user"]);
  await callRefreshAndRevoke(client, "list_agents");
  await refusedWith('no usable "org_id" claim', `${charter.url}/mcp`, throughBroker("bob"));

  const { kept } = await signIn(charter.url, throughBroker("cyd"));
  await keycloak.disable("cyd");
  const body = new URLSearchParams({ grant_type: "refresh_token", client_id: kept.client.client_id, refresh_token: kept.tokens.refresh_token });
  assert.equal((await (await fetch(`${charter.url}/oauth/token`, { method: "POST", body })).json()).error, "invalid_grant");
  await charter.stop();
});

test("a realm role opens a toolset through the broker, with no mapper added", async () => {
  const settings = { OAUTH_ISSUER: keycloak.stockIssuer, ...broker, OAUTH_USER_CLAIM: "preferred_username", SHOP_ALLOWED_USERS: "ann,bob" };
  const shop = await serve(jars.server, settings, await shopRequiring("realm_access.roles"));

  await callRefreshAndRevoke(await signIn(shop.url, throughBroker("ann")), "get_ledger");
  assert.deepEqual(await toolNames(await signIn(shop.url, throughBroker("bob"))), ["get_prices"]);
  await shop.stop();
});

describe("a backend gets each user's token by exchange", () => {
  /** The backend asks Keycloak about the token that it was sent. */
  async function introspect(request) {
    const body = new URLSearchParams({ ...shopApi, token: request.headers.authorization.replace("Bearer ", "") });
    const { active, sub, aud, azp } = await (await fetch(`${keycloak.issuer}/protocol/openid-connect/token/introspect`, { method: "POST", body })).json();
    return { active, who: sub, aud, azp };
  }
  const tokenOf = (who) => ({ active: true, who, aud: shopApi.client_id, azp: broker.OAUTH_CLIENT_ID });
  const serveShop = async (settings) =>
    serve(
      jars.server,
      { OAUTH_ISSUER: keycloak.issuer, SHOP_ACT_AS: "exchange", SHOP_OAUTH_AUDIENCE: shopApi.client_id, ...settings },
      await shopRequiring("roles", introspect),
    );

  test("through the broker, and not for a user who has been disabled", async () => {
    const shop = await serveShop(broker);
    const [ann, dan] = [await signIn(shop.url, throughBroker("ann")), await signIn(shop.url, throughBroker("dan"))];
    const idle = await signIn(shop.url, throughBroker("dan"));

    assert.deepEqual([await ann.call("get_prices"), await dan.call("get_prices")], [tokenOf("ann"), tokenOf("dan")]);
    await callRefreshAndRevoke(ann, "get_prices");

    await keycloak.disable("dan");
    assert.equal((await idle.failure("get_prices")).code, "USER_CREDENTIAL_REQUIRED");
    await shop.stop();
  });

  test("from Keycloak's own tokens", async () => {
    const own = { SHOP_OAUTH_CLIENT_ID: broker.OAUTH_CLIENT_ID, SHOP_OAUTH_CLIENT_SECRET: broker.OAUTH_CLIENT_SECRET };
    const shop = await serveShop({ OAUTH_AUDIENCE: direct.audience, ...own });
    const provider = { clientInformation: () => ({ client_id: direct.clientId }) };

    for (const user of ["ann", "bob"]) {
      const client = await signIn(shop.url, logInAs(user), { provider });
      assert.deepEqual(await client.call("get_prices"), tokenOf(user));
    }
    await shop.stop();
  });
});

test("Miadi behind TLS, signing in with a key", async () => {
  await serveMiadi({});
  const key = await createKey(server, "--catalogue", "miadi", "--user", "ann");

  await callRefreshAndRevoke(await signIn(origin, withKey(key)), tool);
});

test("Miadi behind TLS, through the broker, for listed users only", async () => {
  await serveMiadi({ OAUTH_ISSUER: keycloak.issuer, ...broker, MIADI_ALLOWED_USERS: "ann" });

  await callRefreshAndRevoke(await signIn(`${origin}/mcp/jsonrpc`, throughBroker("ann"), { era: "2026-07-28" }), tool);
  await refusedWith("has not been given access", `${origin}/mcp/jsonrpc`, throughBroker("bob"));
});

test("Miadi behind TLS, with Keycloak's own tokens, once start-up has said that nobody could be admitted", async () => {
  await serveMiadi({ OAUTH_ISSUER: keycloak.issuer, OAUTH_AUDIENCE: direct.audience });
  await eventually(() => server.output.includes("MIADI_ALLOWED_USERS"), 10);
  await createKey(server, "--catalogue", "miadi", "--user", "ann");
  const provider = { clientInformation: () => ({ client_id: direct.clientId }) };

  const client = await signIn(`${origin}/mcp/miadi`, logInAs("ann"), { provider });

  await client.call(tool);
  client.kept.tokens = { ...client.kept.tokens, access_token: "eyJ.expired.token" };
  assert.equal((await client.call("miadi-start-session", { persona: "miette-sprite", mode: "desktop" })).session.userId, "ann");
  await assert.rejects(signIn(`${origin}/mcp/miadi`, logInAs("bob"), { provider }), /has not been given access/);
});
