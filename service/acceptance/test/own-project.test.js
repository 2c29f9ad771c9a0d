// An outsider's first hour: `init` in an empty folder, a build against deployed artifacts alone, and the jar that it leaves.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { connect, connectOverStdio, eras } from "../support/clients.js";
import { repositoryWithoutCharter, version } from "../support/maven.js";
import { jars, root, run, serve, temporaryFolder } from "../support/processes.js";

const project = temporaryFolder();
const published = temporaryFolder();
const local = repositoryWithoutCharter();
const mavenSettings = join(temporaryFolder(), "settings.xml");
const jar = join(project, "target/city-library.jar");

function maven(cwd, ...args) {
  const env = { ...process.env, MAVEN_OPTS: "-XX:TieredStopAtLevel=1" };
  const { status, stdout, stderr } = spawnSync("mvn", ["-B", "-ntp", `-Dmaven.repo.local=${local}`, ...args], { cwd, env, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

const build = (goal) => maven(project, "--global-settings", mavenSettings, goal);

/** From a copy, so that the checkout's jars stay as they are, and with its classes, so that nothing is compiled twice. */
function deploy() {
  const copy = temporaryFolder();
  const wanted = (path) => !["node_modules", ".git"].includes(basename(path)) && !/\/target\/(?!classes(\/|$))/.test(path.slice(root.length - 1));
  cpSync(root, copy, { recursive: true, filter: wanted });
  const modules = ["charter-bom", "charter-test", "charter-maven-plugin", "charter-codegen"].map((name) => `:${name}`).join();
  const skipped = ["skipTests", "maven.main.skip", "maven.install.skip", "spring-boot.repackage.skip"].map((name) => `-D${name}`);
  const { status, output } = maven(copy, "deploy", "-pl", modules, "-am", ...skipped, `-DaltDeploymentRepository=scratch::file://${published}`);
  assert.equal(status, 0, output);
  assert.ok(!existsSync(join(local, "dev/chartermcp/charter-test", version, `charter-test-${version}.jar`)));
}

const requests = [];
const backend = createServer((request, response) => {
  requests.push(`${request.url} ${request.headers.authorization}`);
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ name: "Ann", suspended: false }));
});
after(() => backend.close());

let settings;
let verified;

before(async () => {
  deploy();
  const repository = `<id>scratch</id><url>file://${published}</url>`;
  writeFileSync(
    mavenSettings,
    `<settings><activeProfiles><activeProfile>scratch</activeProfile></activeProfiles><profiles><profile><id>scratch</id>
       <repositories><repository>${repository}</repository></repositories>
       <pluginRepositories><pluginRepository>${repository}</pluginRepository></pluginRepositories>
     </profile></profiles></settings>`,
  );
  const description = join(root, "service/example/contracts/library/backend.openapi.yaml");
  const made = await run(jars.codegen, ["init", ".", "--package", "org.acme.city", "--from", description, "--name", "city-library"], {}, { cwd: project });
  assert.equal(made.code, 0, made.stdout + made.stderr);
  verified = build("verify");
  assert.equal(verified.status, 0, verified.output);

  await once(backend.listen(0, "127.0.0.1"), "listening");
  settings = { CITY_LIBRARY_URL: `http://127.0.0.1:${backend.address().port}`, CITY_LIBRARY_TOKEN: "secret" };
});

test("the new project's tests run, and its build leaves one jar", () => {
  assert.match(verified.output, /Tests run: 2, Failures: 0, Errors: 0, Skipped: 0/);
  assert.deepEqual(readdirSync(join(project, "target")).filter((name) => name.endsWith(".jar")), [basename(jar)]);
});

test("the official clients call a bound tool, and a handler whose property a variable overrides", async () => {
  const server = await serve(jar, { ...settings, GREETING_SALUTATION: "Ahoy" });
  const created = await run(jar, ["keys", "create", "--catalogue", "city-library", "--user", "ann"], server.env);
  assert.equal(created.code, 0, created.stderr);
  const key = created.stdout.trim();

  for (const era of Object.keys(eras)) {
    const library = await connect(`${server.url}/mcp/city-library`, key, era);
    assert.deepEqual(library.tools.map((tool) => tool.name).sort(), ["create_loan", "get_member", "greet", "search_books"]);
    assert.deepEqual(await library.call("get_member", { memberId: "m7" }), { name: "Ann", suspended: false });
    assert.deepEqual(await library.call("greet", { name: "Bo" }), { greeting: "Ahoy, Bo!" });
  }
  assert.ok(requests.includes("/members/m7 Bearer secret"));
  await assert.rejects(connect(`${server.url}/mcp/city-library`, "chk_wrong"));

  assert.equal((await fetch(`${server.url}/health`)).status, 200);
  const schema = await fetch(`${server.url}/contracts/city-library/tools/greet/input.schema.json`, { headers: { Authorization: `Bearer ${key}` } });
  assert.deepEqual((await schema.json()).required, ["name"]);
  await server.stop();
});

test("the jar serves stdio, with the property of application.yaml", async () => {
  const library = await connectOverStdio(jar, { ...settings, DATA_DIR: temporaryFolder(), CITY_LIBRARY_USER_ID: "ann" });
  assert.deepEqual(await library.call("greet", { name: "Bo" }), { greeting: "Hello, Bo!" });
  await library.client.close();
});

test("settings lists the catalogue's variables with the server's", async () => {
  const { code, stdout } = await run(jar, ["settings"]);
  assert.equal(code, 0);
  assert.match(stdout, /CITY_LIBRARY_URL/);
  assert.match(stdout, /RATE_LIMIT_MAX/);
});

test("without its handler the build fails, and names the tool", () => {
  rmSync(join(project, "src/main/java/org/acme/city/GreetHandler.java"));
  const { status, output } = build("package");
  assert.notEqual(status, 0);
  assert.match(output, /ERROR.*\bgreet\b/);
});
