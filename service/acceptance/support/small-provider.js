// An OpenID provider that signs everyone in as Ann of Acme, and that can be stopped or hung in an instant.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { freePort } from "./processes.js";

const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");

export async function startSmallProvider() {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  let hung = false;

  function idToken(nonce) {
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: issuer, aud: "charter", sub: "ann", org_id: "acme", nonce, iat, exp: iat + 300 };
    const signed = `${encode({ alg: "RS256", kid: "only" })}.${encode(claims)}`;
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }

  const documents = {
    "/.well-known/openid-configuration": () => ({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      subject_types_supported: ["public"],
    }),
    "/keys": () => ({ keys: [{ ...publicKey.export({ format: "jwk" }), kid: "only" }] }),
    // The code is the nonce, so nothing need be remembered.
    "/token": (form) => ({ token_type: "Bearer", access_token: "unused", id_token: idToken(form.get("code")) }),
  };

  const server = createServer(async (request, response) => {
    if (hung) return;
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    if (pathname === "/authorize") {
      const answer = new URLSearchParams({ code: query.get("nonce"), state: query.get("state") });
      return response.writeHead(302, { Location: `${query.get("redirect_uri")}?${answer}` }).end();
    }
    const document = documents[pathname](new URLSearchParams(await text(request)));
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(document));
  });

  const provider = {
    settings: { OAUTH_ISSUER: issuer, OAUTH_CLIENT_ID: "charter", OAUTH_CLIENT_SECRET: "secret-of-the-tests" },
    start: () => once(server.listen(port, "127.0.0.1"), "listening"),
    stop: () => server.close().closeAllConnections(),
    hang: () => (hung = true),
    resume: () => (hung = false),
  };
  after(provider.stop);
  await provider.start();
  return provider;
}
