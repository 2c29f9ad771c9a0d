// An outsider's first hour: `init` in an empty folder, its CI workflow against deployed artifacts alone, and the jar that it leaves.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { before, test } from "node:test";
import { connect, connectOverStdio, eras } from "../support/clients.js";
import { owner, startGitea } from "../support/gitea.js";
import { repositoryWithoutCharter, version } from "../support/maven.js";
import { createKey, environment, jars, root, run, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";
import { lintWorkflows, stepsOf } from "../support/workflow.js";

const project = temporaryFolder();
const published = temporaryFolder();
const local = repositoryWithoutCharter();
const jar = join(project, "target/city-library.jar");

function maven(cwd, ...args) {
  const env = { ...process.env, MAVEN_OPTS: "-XX:TieredStopAtLevel=1" };
  const { status, stdout, stderr } = spawnSync("mvn", ["-B", "-ntp", `-Dmaven.repo.local=${local}`, ...args], { cwd, env, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

const description = join(root, "service/example/contracts/library/backend.openapi.yaml");
const vars = { MAVEN_REPOSITORY_URL: `file://${published}`, API_DESCRIPTION: description };
const runner = { MAVEN_OPTS: `-XX:TieredStopAtLevel=1 -Dmaven.repo.local=${local}`, JDK_JAVA_OPTIONS: "-XX:TieredStopAtLevel=1", npm_config_update_notifier: "false" };
const git = (...args) => execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", ...args], { cwd: project, stdio: "pipe" });

let steps;
const ran = new Set();

/** Runs the workflow's step whose name starts so. */
function step(name, { vars: more, secrets = {}, env } = {}) {
  const found = steps.find((one) => one.name.startsWith(name));
  ran.add(found.name);
  return found.run({ vars: { ...vars, ...more }, secrets }, { ...runner, ...env });
}

async function passes(name, given) {
  const { status, output } = await step(name, given);
  assert.equal(status, 0, output);
  return output;
}

async function fails(name, given) {
  const { status, output } = await step(name, given);
  assert.equal(status, 1, output);
  return output;
}

/** Runs `check` while a file of the project has `other` in place of `text`. */
async function withEdit(file, text, other, check) {
  const [path, original] = [join(project, file), readFileSync(join(project, file), "utf8")];
  writeFileSync(path, original.replace(text, other));
  await check().finally(() => writeFileSync(path, original));
}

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
  // Deploying the kit would build every catalogue and backend first.
  const kit = join(published, `dev/chartermcp/charter-pact/${version}/charter-pact-${version}`);
  cpSync(jars.pact, `${kit}.jar`);
  cpSync(join(root, "pact/pom.xml"), `${kit}.pom`);
}

const requests = [];
const backendUrl = await listen((request, response) => {
  requests.push(`${request.url} ${request.headers.authorization}`);
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify(request.url.startsWith("/books") ? [] : { name: "Ann", suspended: false }));
});

let settings;
let verified;

before(async () => {
  deploy();
  const made = await run(jars.codegen, ["init", ".", "--package", "org.acme.city", "--from", description, "--name", "city-library"], {}, { cwd: project });
  assert.equal(made.code, 0, made.stdout + made.stderr);
  steps = stepsOf(project, ".github/workflows/contracts.yml");

  const pom = join(project, "pom.xml");
  writeFileSync(pom, readFileSync(pom, "utf8").replace("0.1.0-SNAPSHOT", "0.1.0"));
  writeFileSync(join(project, "contracts/RELEASE"), "0.1.0\n");
  git("init");
  git("add", ".");
  git("commit", "-m", "Release 0.1.0");
  await passes("Fetch");
  verified = await passes("Build");

  settings = { CITY_LIBRARY_URL: backendUrl, CITY_LIBRARY_TOKEN: "secret" };
});

test("the new project's tests run, and its build leaves one jar", () => {
  assert.match(verified, /Tests run: 5, Failures: 0, Errors: 0, Skipped: 0/);
  assert.deepEqual(readdirSync(join(project, "target")).filter((name) => name.endsWith(".jar")), [basename(jar)]);
});

test("the official clients call a bound tool, and a handler whose property a variable overrides", async () => {
  const server = await serve(jar, { ...settings, GREETING_SALUTATION: "Ahoy" });
  const key = await createKey(server, "--catalogue", "city-library", "--user", "ann");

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

test("the workflow passes actionlint", () => {
  assert.deepEqual(lintWorkflows(project), { status: 0, output: "" });
});

test("its lint, sync and gate pass, and each fails on what it guards against", async () => {
  const tool = "contracts/city-library/tools/get_member.json";
  const drifted = join(temporaryFolder(), "library");
  cpSync(join(description, ".."), drifted, { recursive: true });
  writeFileSync(join(drifted, "next.yaml"), readFileSync(description, "utf8").replace("/loans:", "/lendings:"));

  await Promise.all(["Lint", "Check that the catalogue", "Check that no client"].map((name) => passes(name)));
  assert.match(await fails("Check that the catalogue", { vars: { API_DESCRIPTION: "" } }), /API_DESCRIPTION: Set this variable/);
  assert.match(await fails("Check that the catalogue", { vars: { API_DESCRIPTION: join(drifted, "next.yaml") } }), /backend\.openapi\.yaml/);
  await withEdit(tool, '"arguments":', '"fromState": ["memberId"], "arguments":', async () =>
    assert.match(await fails("Lint"), /get_member\.json:\d+:\d+: example: There is no state/));
  await withEdit(tool, '"type": "string"', '"type": "string", "maxLength": 2', async () =>
    assert.match(await fails("Check that no client"), /BREAKING .*get_member/));
});

test("it verifies a backend, and publishes the pact that the build wrote", async () => {
  const verifying = await passes("Verify", { vars: { PACT_BACKEND_URL: settings.CITY_LIBRARY_URL }, secrets: { PACT_BACKEND_TOKEN: "of-ci" } });
  assert.match(verifying, /^2 passed, 0 failed, 1 skipped/m);
  assert.ok(requests.includes("/books?title=Dune Bearer of-ci"));

  let received;
  const broker = await listen(async (request, response) => {
    if (request.method === "POST") received = { authorization: request.headers.authorization, ...(await json(request)) };
    response.setHeader("Content-Type", "application/hal+json").end(JSON.stringify({ _links: { "pb:publish-contracts": { href: `${broker}/publish` } } }));
  });
  const branch = "-it's $(not) a command";
  await passes("Publish the pact", { vars: { PACT_BROKER_URL: broker }, secrets: { PACT_BROKER_TOKEN: "t0ken" }, env: { GITHUB_SHA: "abc123", GITHUB_REF_NAME: branch } });

  assert.deepEqual([received.authorization, received.pacticipantVersionNumber, received.branch], ["Bearer t0ken", "abc123", branch]);
  const written = JSON.parse(readFileSync(join(project, "target/pacts/charter-city-library.json")));
  assert.equal(written.interactions.length, 3);
  assert.deepEqual(JSON.parse(Buffer.from(received.contracts[0].content, "base64")), written);
});

test("for a tag it publishes the archive and the types, here to Gitea's registries", async () => {
  const gitea = await startGitea();
  const packages = new URL(`/api/packages/${owner}`, gitea.url).href;
  const given = {
    vars: { MAVEN_REPOSITORY_URL: `${packages}/maven`, NPM_REGISTRY_URL: `${packages}/npm` },
    secrets: { MAVEN_USERNAME: owner, MAVEN_PASSWORD: gitea.token, NPM_TOKEN: gitea.token },
  };

  assert.match(await fails("Publish the schema", { ...given, env: { GITHUB_REF_NAME: "v0.2.0" } }), /must name one version/);
  const output = await passes("Publish the schema", { ...given, env: { GITHUB_REF_NAME: "v0.1.0" } });
  assert.ok(!output.includes(gitea.token));

  const user = temporaryFolder();
  writeFileSync(join(user, "archive.jar"), await gitea.bytes(`${packages}/maven/org/acme/city/city-library-contracts/0.1.0/city-library-contracts-0.1.0.jar`));
  assert.equal((await run(jars.pact, ["diff", join(user, "archive.jar"), join(project, "contracts")])).stdout, "No changes.\n");
  const inUsersFolder = (command, ...args) => execFileSync(command, args, { cwd: user, encoding: "utf8", env: environment({ HOME: user }) });
  inUsersFolder("npm", "install", "--prefix", ".", "--no-audit", "--no-update-notifier", "--registry", `${packages}/npm/`, "city-library-contracts@0.1.0");
  const script = `import { tools } from "city-library-contracts/city-library";
    import schema from "city-library-contracts/city-library/tools/greet/input.schema.json" with { type: "json" };
    console.log(tools.get_member.input.required, schema.required);`;
  assert.equal(inUsersFolder("node", "--input-type=module", "--eval", script), "[ 'memberId' ] [ 'name' ]\n");
  await gitea.stop();
});

test("no command of the workflow went untried", () => {
  assert.deepEqual([...ran].sort(), steps.map(({ name }) => name).sort());
});

const handler = "src/main/java/org/acme/city/GreetHandler.java";

test("a handler's operation that has no interaction fails the build, which names both", async () => {
  rmSync(join(project, "contracts/city-library/tools/get_member.json"));
  const calling = '$&\ncontext.backend(org.acme.city.api.citylibrary.client.LendingClient.class).getMember("m1");';
  await withEdit(handler, /ToolContext context\) \{/, calling, async () =>
    assert.match(await fails("Build", { env: { MAVEN_OPTS: `${runner.MAVEN_OPTS} -Dtest=PactTest` } }), /GreetHandler calls getMember, and no interaction/));
});

test("without its handler the build fails, and names the tool", async () => {
  rmSync(join(project, handler));
  assert.match(await fails("Build"), /ERROR.*\bgreet\b/);
});
