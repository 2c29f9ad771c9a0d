// The real oidc-provider, with its strict defaults. It has no login page: whoever `user` names is signed in and consents.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import Provider from "oidc-provider";
import { freePort } from "./processes.js";

const secret = "secret-of-the-tests";

const signingKey = (type, options) => generateKeyPairSync(type, options).privateKey.export({ format: "jwk" });

const configuration = (accounts, catalogues) => {
  const scopes = catalogues.flatMap((name) => [`${name}:read`, `${name}:write`]);
  const resourceServer = { scope: scopes.join(" "), accessTokenFormat: "jwt", jwt: { sign: { alg: "ES384" } } };
  const lifetimes = ["AccessToken", "Grant", "IdToken", "Interaction", "RefreshToken", "Session"].map((kind) => [kind, 3600]);
  return {
    clients: [{ client_id: "charter", client_secret: secret, redirect_uris: ["https://charter.example/oauth/callback"], grant_types: ["authorization_code", "refresh_token"] }],
    scopes: ["openid", "offline_access", ...scopes],
    claims: { openid: ["sub"], email: ["email", "email_verified"], profile: ["org_id", "roles"] },
    findAccount: (context, sub) => accounts[sub] && { accountId: sub, claims: () => ({ sub, ...accounts[sub] }) },
    extraTokenClaims: (context, token) => accounts[token.accountId],
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => resourceServer },
    },
    rotateRefreshToken: true,
    jwks: { keys: [signingKey("rsa", { modulusLength: 2048 }), signingKey("ec", { namedCurve: "P-384" })] },
    cookies: { keys: [randomUUID()] },
    ttl: Object.fromEntries(lifetimes),
    // Its own page fetches a font.
    renderError: (context, error) => void (context.body = error),
  };
};

async function approve(oidc, accountId, request, response) {
  const { params } = await oidc.interactionDetails(request, response);
  const grant = new oidc.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, params.scope);
  await oidc.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

/** A test may change `accounts` at any time, and one that it deletes is disabled. */
export async function startProvider(catalogues = []) {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const accounts = { ann: { email: "ann@acme.example", email_verified: true, org_id: "acme" } };
  const oidc = new Provider(issuer, configuration(accounts, catalogues));

  // Charter's port is known only once it has started, and it needs the issuer for that.
  const { redirectUriAllowed } = oidc.Client.prototype;
  oidc.Client.prototype.redirectUriAllowed = function (uri) {
    return this.clientId === "charter" ? /^https?:\/\/localhost:\d+\/oauth\/callback$/.test(uri) : redirectUriAllowed.call(this, uri);
  };

  let hung = false;
  const answer = oidc.callback();
  const server = createServer((request, response) => {
    if (hung) return;
    return request.url.startsWith("/interaction/") ? approve(oidc, provider.user, request, response) : answer(request, response);
  });
  const provider = {
    issuer,
    accounts,
    user: "ann",
    broker: { OAUTH_ISSUER: issuer, OAUTH_CLIENT_ID: "charter", OAUTH_CLIENT_SECRET: secret },
    start: () => once(server.listen(port, "127.0.0.1"), "listening"),
    stop: () => server.close().closeAllConnections(),
    hang: () => (hung = true),
    resume: () => (hung = false),

    /** Follows the provider's redirects as a browser would, and resolves to the first URL that is not its own. */
    async passThrough(url) {
      const cookies = new Map();
      while (url.startsWith(`${issuer}/`)) {
        const reply = await fetch(url, { redirect: "manual", headers: { Cookie: [...cookies.values()].join("; ") } });
        if (!reply.headers.has("location")) throw new Error(await reply.text());
        reply.headers.getSetCookie().forEach((cookie) => cookies.set(cookie.split("=")[0], cookie.split(";")[0]));
        url = new URL(reply.headers.get("location"), issuer).href;
      }
      return url;
    },
  };
  after(provider.stop);
  await provider.start();
  return provider;
}
