// The official clients' own OAuth flow, with Chromium as the user's browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { connectOver, eras } from "./clients.js";
import { listen } from "./servers.js";

let browser;
after(async () => (await browser)?.close());

/** A page in a browser with no cookies. */
export async function newPage(options = {}) {
  browser ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
  return (await browser).newPage({ ignoreHTTPSErrors: true, ...options });
}

/** What a user with a key does on the consent page. */
export const withKey = (key) => async (page) => {
  await page.getByLabel(/Your .* key/).fill(key);
  await page.getByRole("button", { name: "Allow" }).click();
};

export const callback = `${await listen((request, response) => response.end("You can close this window."), { host: "localhost" })}/callback`;

/** Keeps in memory what a real client keeps on disk. */
function credentialStore(overrides) {
  const kept = {};
  return {
    kept,
    redirectUrl: callback,
    clientMetadata: {
      client_name: "Acceptance",
      redirect_uris: [callback],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (url) => void (kept.authorizationUrl = url),
    invalidateCredentials: () => void delete kept.tokens,
    ...overrides,
  };
}

/**
 * Connects given only `url`. `act` is what the user does in the browser; `provider` overrides parts of the client's
 * credential store. Resolves to a connected client, with `kept` and `revoke`.
 */
export async function signIn(url, act, { era = "2025-11-25", provider = {} } = {}) {
  const authProvider = credentialStore(provider);
  const { kept } = authProvider;
  const transport = () => new eras[era].Http(new URL(url), { authProvider });

  const first = transport();
  const refusal = await connectOver(first, era).then(() => assert.fail("Connected without signing in"), (error) => error);
  if (!kept.authorizationUrl) throw refusal;

  const page = await newPage();
  await page.goto(kept.authorizationUrl.href);
  await act(page);
  await page.waitForURL((at) => at.href.startsWith(callback));
  const { searchParams } = new URL(page.url());
  await page.close();
  assert.ok(searchParams.has("code"), String(searchParams));
  await first.finishAuth(era === "2025-11-25" ? searchParams.get("code") : searchParams);

  const revoke = (endpoint = new URL("/oauth/revoke", url)) => {
    const client_id = authProvider.clientInformation().client_id;
    return fetch(endpoint, { method: "POST", body: new URLSearchParams({ client_id, token: kept.tokens.refresh_token }) });
  };
  return { ...(await connectOver(transport(), era)), kept, revoke };
}

/** Calls a tool, has the client refresh and call again, revokes the grant, and is refused. */
export async function callRefreshAndRevoke(client, tool) {
  await client.call(tool);

  const { refresh_token } = client.kept.tokens;
  client.kept.tokens = { ...client.kept.tokens, access_token: "eyJ.expired.token" };
  await client.call(tool);
  assert.notEqual(client.kept.tokens.refresh_token, refresh_token);

  assert.equal((await client.revoke()).status, 200);
  await assert.rejects(client.call(tool), /unauthorized/i);
}
