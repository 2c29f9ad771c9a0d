// A real Gitea on loopback that reaches nothing outside, with one administrator.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chownSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { environment, eventually, freePort, start, temporaryFolder } from "./processes.js";

const NOBODY = 65534;

export const owner = "ann";
const password = "password-of-the-tests";

const configuration = (folder, port, tokenSeconds) => `RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[migrations]
ALLOWED_DOMAINS = none.invalid
[mirror]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = none.invalid
[openid]
ENABLE_OPENID_SIGNIN = false
[oauth2]
INVALIDATE_REFRESH_TOKENS = true
ACCESS_TOKEN_EXPIRATION_TIME = ${tokenSeconds}
`;

/** `tokenSeconds` is how long its OAuth server's access tokens last. */
export async function startGitea({ tokenSeconds = 3600 } = {}) {
  const bin = execFileSync(fileURLToPath(new URL("install-gitea", import.meta.url)), { encoding: "utf8" }).trim();
  const [folder, port] = [temporaryFolder(), await freePort()];
  const file = join(folder, "app.ini");
  writeFileSync(file, configuration(folder, port, tokenSeconds));

  // Gitea refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) [folder, file].forEach((path) => chownSync(path, NOBODY, NOBODY));
  const env = environment({ HOME: folder, PATH: `${bin}:${process.env.PATH}`, USER: user.uid ? "nobody" : process.env.USER });
  const [gitea, common, options] = [join(bin, "gitea"), ["-c", file, "-w", folder], { ...user, env, cwd: folder }];
  const command = (...args) => execFileSync(gitea, [...common, ...args], { ...options, encoding: "utf8" });

  command("migrate");
  /** Gives a token of the new user's. */
  const addUser = (name, ...flags) => {
    const account = ["--username", name, "--password", password, "--email", `${name}@example.invalid`];
    command("admin", "user", "create", ...flags, ...account, "--must-change-password=false");
    return command("admin", "user", "generate-access-token", "-u", name, "--scopes", "all", "--raw").trim().split("\n").at(-1);
  };
  const token = addUser(owner, "--admin");

  const running = await start(gitea, [...common, "web"], { ...options, ready: /Starting new Web server/ });
  const origin = `http://127.0.0.1:${port}`;
  await eventually(async () => (await fetch(`${origin}/api/healthz`)).ok);

  /** Straight to Gitea, with the administrator's token. With a body, it is a POST. */
  const request = (url, body) =>
    fetch(url.startsWith("/") ? `${origin}/api/v1${url}` : url, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `token ${token}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
  const succeeding = async (url, body) => {
    const reply = await request(url, body);
    assert.ok(reply.ok, `${url}: ${reply.status}`);
    return reply;
  };
  return Object.assign(running, {
    url: `${origin}/api/v1`,
    description: `${origin}/swagger.v1.json`,
    origin,
    token,
    addUser,
    deleteTokenOf: async (name) => {
      const headers = { Authorization: `Basic ${btoa(`${name}:${password}`)}` };
      const [{ id }] = await (await fetch(`${origin}/api/v1/users/${name}/tokens`, { headers })).json();
      assert.ok((await fetch(`${origin}/api/v1/users/${name}/tokens/${id}`, { method: "DELETE", headers })).ok);
    },
    request,
    json: async (url, body) => (await succeeding(url, body)).json(),
    bytes: async (url) => Buffer.from(await (await succeeding(url)).arrayBuffer()),
  });
}

export const logInToGitea = (name) => async (page) => {
  await page.locator("#user_name").fill(name);
  await page.locator("#password").fill(password);
  await page.getByRole("button", { name: "Sign In" }).click();
};
