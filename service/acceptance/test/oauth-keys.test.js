import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { before, test } from "node:test";
import { startBackend } from "../conformance/backend.js";
import { eras } from "../support/clients.js";
import { createKey, freePort, jars, root, serve, serverWithTestCatalogue, start } from "../support/processes.js";
import { callTool } from "../support/plain.js";
import { callback, callRefreshAndRevoke, newPage, signIn, withKey } from "../support/sign-in.js";
import { javaTrust, listenSecurely } from "../support/tls.js";

let server, catalogues;

before(async () => {
  server = await serve(jars.charter, { PORT: String(await freePort()), OUTBOUND_ALLOWED_HOSTS: "localhost", ...javaTrust() });
  catalogues = {
    ignitionrag: { tool: "list_agents", key: await createKey(server, "--org", "acme") },
    miadi: { tool: "miadi-get-forge-state", key: await createKey(server, "--catalogue", "miadi", "--user", "ann") },
  };
});

const endpoints = {
  ignitionrag: ["", "/", "/mcp", "/mcp/", "/mcp/ignitionrag", "/ignitionrag"],
  miadi: ["/mcp/jsonrpc", "/mcp/miadi", "/jsonrpc", "/miadi"],
};

for (const [name, paths] of Object.entries(endpoints)) {
  for (const path of paths) {
    test(`from "${path}" alone, both clients register, sign in, call, refresh and are refused once revoked`, async () => {
      const { key, tool } = catalogues[name];
      for (const era of Object.keys(eras)) {
        await callRefreshAndRevoke(await signIn(server.url + path, withKey(key), { era }), tool);
      }
    });
  }
}

test("from a URL that narrows the connection, both clients sign in and stay narrowed", async () => {
  for (const era of Object.keys(eras)) {
    const client = await signIn(`${server.url}/mcp?toolsets=discovery,agents&readOnly=true`, withKey(catalogues.ignitionrag.key), { era });

    assert.ok(client.tools.length && client.tools.every((tool) => tool.annotations.readOnlyHint && tool.name !== "get_workflow"));
    await callRefreshAndRevoke(client, "list_agents");
  }
});

test("a catalogue that the server was not written for has sign-in too, with its own scopes and audience", async () => {
  const url = await startBackend();
  const backends = { CONFORMANCE_URL: url, CONFORMANCE_TOKEN: "unchecked", EH_API_URL: url, EH_TOKEN: "unchecked" };
  const third = await serve(serverWithTestCatalogue, backends);
  const key = await createKey(third, "--catalogue", "conformance", "--user", "ann");

  const client = await signIn(`${third.url}/mcp/conformance`, withKey(key));

  const { scope, access_token } = client.kept.tokens;
  assert.equal(scope, "conformance:read conformance:write");
  assert.equal((await callTool(`${third.url}/mcp/miadi`, access_token, "miadi-get-forge-state")).status, 401);
  await callRefreshAndRevoke(client, "test_simple_text");
  await third.stop();
});

/** Serves a client's metadata document over https, as `answer` sees fit, and resolves to its URL. */
async function hostDocument(answer) {
  const handler = (request, response) =>
    answer(response, {
      client_id: url,
      client_name: "Documented",
      redirect_uris: [callback],
      grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
      token_endpoint_auth_method: "none",
    }, request);
  const url = `${await listenSecurely(handler)}/client.json`;
  return url;
}

test("a client known only by its metadata document signs in", async () => {
  const clientMetadataUrl = await hostDocument((response, document) => response.end(JSON.stringify(document)));

  const client = await signIn(`${server.url}/mcp`, withKey(catalogues.ignitionrag.key), { provider: { clientMetadataUrl } });

  assert.equal(client.kept.client.client_id, clientMetadataUrl);
  await callRefreshAndRevoke(client, "list_agents");
});

test("a document that redirects, is too large or never comes gets the generic page", async () => {
  const faults = [
    (response, document, { url }) =>
      url === "/moved" ? response.end(JSON.stringify(document)) : response.writeHead(302, { location: "/moved" }).end(),
    (response, document) => response.end(JSON.stringify({ ...document, padding: "x".repeat(11_000) })),
    () => {},
  ];
  for (const fault of faults) {
    const query = new URLSearchParams({ client_id: await hostDocument(fault) });
    const page = await fetch(`${server.url}/oauth/authorize?${query}`, { redirect: "manual" });

    assert.equal(page.status, 400);
    assert.match(await page.text(), /could not be identified/);
  }
});

async function register(redirectUri) {
  const metadata = { client_name: "Registered", redirect_uris: [redirectUri], token_endpoint_auth_method: "none" };
  return (await (await fetch(`${server.url}/oauth/register`, { method: "POST", body: JSON.stringify(metadata) })).json()).client_id;
}

test("approving in a popup reaches the callback, which still knows its opener", async () => {
  const client_id = await register(callback);
  const query = new URLSearchParams({ client_id, response_type: "code", code_challenge: "c".repeat(43), code_challenge_method: "S256" });
  const page = await newPage();
  await page.goto(callback);
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate((url) => void window.open(url, "", "popup"), `${server.url}/oauth/authorize?${query}`),
  ]);

  await withKey(catalogues.ignitionrag.key)(popup);

  await popup.waitForURL((at) => at.searchParams.has("code"));
  assert.equal(await popup.evaluate(() => window.opener !== null), true);
});

test("the conformance suite's authorization scenarios pass, with none skipped", async () => {
  const port = await freePort();
  const clientId = await register(`http://127.0.0.1:${port}/callback`);
  const suite = await start(
    join(root, "service/acceptance/node_modules/.bin/conformance"),
    ["authorization", "--url", server.url, `--client-id=${clientId}`, "--port", String(port), "--resource", `${server.url}/mcp`],
    { ready: /http:\S+\/oauth\/authorize\?\S+/, seconds: 30 },
  );
  const ended = once(suite.child, "close");

  const page = await newPage();
  await page.goto(suite.ready[0]);
  await withKey(catalogues.ignitionrag.key)(page);
  await page.close();

  assert.deepEqual(await ended, [0, null], suite.output);
  for (const scenario of ["authorization-server-metadata-endpoint", "authorization-code-grant"]) {
    assert.match(suite.output, new RegExp(`${scenario}: [1-9]\\d* passed, 0 failed`));
  }
  assert.doesNotMatch(suite.output, /skip/i);
});

test("clients and grants survive kill -9", async () => {
  const client = await signIn(`${server.url}/mcp`, withKey(catalogues.ignitionrag.key));

  await server.stop("SIGKILL");
  server = await serve(jars.charter, server.env);

  await callRefreshAndRevoke(client, "list_agents");
  assert.doesNotMatch(server.output, /eyJ|ign_|chk_/);
});
