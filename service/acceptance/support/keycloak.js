// A real Keycloak. Ann and Cyd have an organisation, and Bob and Dan have none; each one's password is their name.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, root, start } from "./processes.js";

const version = "26.7.3";

export const broker = { OAUTH_CLIENT_ID: "charter", OAUTH_CLIENT_SECRET: "secret-of-the-tests" };

/** The public client for when Keycloak itself issues the access tokens, and the audience that they carry. */
export const direct = { clientId: "mcp-client", audience: "charter-api" };

/** A backend's own client, for which the broker's may exchange its users' tokens. */
export const shopApi = { client_id: "shop-api", client_secret: "secret-of-the-shop" };

const mapper = (protocolMapper, config) => ({
  name: protocolMapper,
  protocol: "openid-connect",
  protocolMapper,
  config: { "id.token.claim": "true", "access.token.claim": "true", ...config },
});

const audience = (client) => ({ ...mapper("oidc-audience-mapper", { "included.client.audience": client, "id.token.claim": "false" }), name: client });

const user = (name, attributes) => ({
  id: name,
  username: name,
  email: `${name}@example.com`,
  firstName: name,
  lastName: name,
  enabled: true,
  attributes,
  realmRoles: ["offline_access"],
  credentials: [{ type: "password", value: name }],
});

const scopes = ["profile", "email", "miadi:read", "miadi:write", "shop:read", "shop:write"];

const realm = {
  realm: "test",
  enabled: true,
  users: [user("ann", { org_id: ["acme"] }), user("bob", {}), user("cyd", { org_id: ["acme"] }), user("dan", {})],
  clientScopes: scopes.map((name) => ({ name, protocol: "openid-connect" })),
  clients: [
    {
      clientId: broker.OAUTH_CLIENT_ID,
      secret: broker.OAUTH_CLIENT_SECRET,
      redirectUris: ["*"],
      optionalClientScopes: [...scopes, "offline_access"],
      attributes: { "standard.token.exchange.enabled": "true" },
      protocolMappers: [
        mapper("oidc-usermodel-attribute-mapper", { "user.attribute": "org_id", "claim.name": "org_id" }),
        mapper("oidc-sub-mapper"),
        audience(shopApi.client_id),
      ],
    },
    { clientId: shopApi.client_id, secret: shopApi.client_secret },
    {
      clientId: direct.clientId,
      publicClient: true,
      redirectUris: ["*"],
      optionalClientScopes: scopes,
      protocolMappers: [mapper("oidc-sub-mapper"), mapper("oidc-audience-mapper", { "included.custom.audience": direct.audience }), audience(broker.OAUTH_CLIENT_ID)],
    },
  ],
};

/** A realm with Keycloak's own scopes and mappers, and no others. Ann is an accountant there. */
const stockRealm = {
  realm: "stock",
  enabled: true,
  roles: { realm: [{ name: "accountant" }] },
  users: [{ ...user("ann"), id: "stock-ann", realmRoles: ["offline_access", "accountant"] }, { ...user("bob"), id: "stock-bob" }],
  clients: [{ clientId: broker.OAUTH_CLIENT_ID, secret: broker.OAUTH_CLIENT_SECRET, redirectUris: ["*"] }],
};

/** Resolves to the running process, with its `issuer`, its `stockIssuer` and a way to `disable` a user. */
export async function startKeycloak() {
  const target = join(root, "service/acceptance/target");
  const home = join(target, `keycloak-${version}`);
  if (!existsSync(home)) {
    const artifact = `-Dartifact=org.keycloak:keycloak-quarkus-dist:${version}:tar.gz`;
    execFileSync("mvn", ["-q", "-B", "-N", "dependency:copy", artifact, `-DoutputDirectory=${target}`], { cwd: root });
    execFileSync("tar", ["xzf", `keycloak-quarkus-dist-${version}.tar.gz`], { cwd: target });
  }
  rmSync(join(home, "data"), { recursive: true, force: true });
  mkdirSync(join(home, "data/import"), { recursive: true });
  for (const each of [realm, stockRealm]) writeFileSync(join(home, `data/import/${each.realm}-realm.json`), JSON.stringify(each));

  const port = await freePort();
  const env = { JAVA_OPTS_APPEND: "-XX:TieredStopAtLevel=1", KC_BOOTSTRAP_ADMIN_USERNAME: "admin", KC_BOOTSTRAP_ADMIN_PASSWORD: "admin" };
  const running = await start(
    join(home, "bin/kc.sh"),
    ["start-dev", "--import-realm", "--db=dev-mem", "--http-host=127.0.0.1", `--http-port=${port}`],
    // From its second start on, the script stays the JVM's parent, and must live to pass the signal on.
    { env, ready: /started in .*Listening on/, seconds: 240, finalSignal: "SIGTERM" },
  );
  const origin = `http://localhost:${port}`;
  return Object.assign(running, { issuer: `${origin}/realms/test`, stockIssuer: `${origin}/realms/stock`, disable: (name) => disable(origin, name) });
}

async function disable(origin, name) {
  const body = new URLSearchParams({ grant_type: "password", client_id: "admin-cli", username: "admin", password: "admin" });
  const admin = await (await fetch(`${origin}/realms/master/protocol/openid-connect/token`, { method: "POST", body })).json();
  const headers = { Authorization: `Bearer ${admin.access_token}`, "Content-Type": "application/json" };
  const reply = await fetch(`${origin}/admin/realms/test/users/${name}`, { method: "PUT", headers, body: '{"enabled": false}' });
  if (!reply.ok) throw new Error(await reply.text());
}

export const logInAs = (name) => async (page) => {
  await page.locator("#username").fill(name);
  await page.locator("#password").fill(name);
  await page.locator("#kc-login").click();
};

/** Approves on Charter's consent page, then logs in at Keycloak. */
export const throughBroker = (name) => async (page) => {
  await page.getByRole("button", { name: "Allow" }).click();
  await logInAs(name)(page);
};
