// Follows docs/writing-tools/authoring.md in a copy of the checkout, then publishes that copy and uses it from outside.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before, test } from "node:test";
import { connect } from "../support/clients.js";
import { repositoryWithoutCharter, version } from "../support/maven.js";
import { createKey, eventually, jars, root, run, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const copy = temporaryFolder();
const published = temporaryFolder();
const artifact = (suffix) => join(published, `dev/chartermcp/charter-contracts/${version}/charter-contracts-${version}${suffix}`);
const env = { ...process.env, MAVEN_OPTS: `-Dmaven.repo.local=${repositoryWithoutCharter()}` };

function shell(script, cwd = copy) {
  try {
    return execFileSync("bash", ["-euc", script], { cwd, env, encoding: "utf8", stdio: "pipe" });
  } catch (failure) {
    assert.fail(failure.stdout + failure.stderr);
  }
}

before(() => {
  cpSync(root, copy, { recursive: true, filter: (path) => !["target", "node_modules", ".git"].includes(basename(path)) });
  cpSync(jars.codegen, join(copy, "codegen/target/charter-codegen.jar"));
  const guide = readFileSync(join(root, "docs/writing-tools/authoring.md"), "utf8");
  shell([...guide.matchAll(/^```sh\n(.*?)^```$/gms)].map((block) => block[1]).join(""));
  shell(`mvn -q -DskipTests -Dspring-boot.repackage.skip deploy -pl contracts,service/catalogues/api -am -DaltDeploymentRepository=test::file://${published} -Dmaven.install.skip`);
});

test("the guide's tools are callable after one build", async () => {
  const requests = [];
  const url = await listen((request, response) => {
    requests.push(`${request.url} ${request.headers.authorization}`);
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(request.url.startsWith("/notes/") ? { text: "one two three" } : { status: "ok" }));
  });
  const jar = join(copy, "service/server/target/charter-server.jar");
  const settings = { NOTES_URL: url, NOTES_TOKEN: "secret", BACKEND_URL: url, MCP_API_KEY: "service-key", ALLOW_DEV_KEY: "true" };
  const server = await serve(jar, { ...settings, RATE_LIMIT_TOOL: "1" });

  const platform = await connect(`${server.url}/mcp`, "dev-api-key");
  assert.deepEqual(await platform.call("check_platform"), { status: "ok" });

  const key = await createKey(server, "--catalogue", "notes", "--user", "ann");
  const notes = await connect(`${server.url}/mcp/notes`, key);
  assert.deepEqual(await notes.call("get_note", { noteId: "n1" }), { text: "one two three" });
  assert.deepEqual(await notes.call("count_words", { noteId: "n2" }), { words: 3 });
  assert.ok(requests.includes("/notes/n2 Bearer secret"));

  // A third catalogue has keys, limits, audit and published contracts like the others.
  await assert.rejects(connect(`${server.url}/mcp/notes`, "chk_wrong"));
  await assert.rejects(notes.call("count_words", { noteId: "n2" }), /429|rate/i);
  await eventually(() => /count_words.*ann|ann.*count_words/.test(server.output), 5);
  const schema = await fetch(`${server.url}/contracts/notes/tools/count_words/output.schema.json`, { headers: { Authorization: `Bearer ${key}` } });
  assert.equal((await schema.json()).$id, "urn:charter:notes:tools:count_words:output");
});

test("a Maven project outside the checkout uses the deployed artifacts", () => {
  const project = temporaryFolder();
  const dependency = (name) => `<dependency><groupId>dev.chartermcp</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
  writeFileSync(
    join(project, "pom.xml"),
    `<project><modelVersion>4.0.0</modelVersion><groupId>outside</groupId><artifactId>outside</artifactId><version>1</version>
      <repositories><repository><id>test</id><url>file://${published}</url></repository></repositories>
      <dependencies>${dependency("charter-api")}${dependency("charter-contracts")}</dependencies></project>`,
  );
  writeFileSync(
    join(project, "Outside.java"),
    `public class Outside { public static void main(String[] arguments) {
      var json = dev.chartermcp.common.Json.MAPPER;
      var index = json.readTree(ClassLoader.getSystemResourceAsStream("META-INF/charter/contracts/index.json"));
      System.out.print(json.writeValueAsString(new dev.chartermcp.api.notes.tools.CountWordsOutput().words(2)) + index.get("version"));
    } }`,
  );
  const printed = shell(
    `mvn -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath -Dmdep.outputFile=path >&2
     java -cp "$(cat path)" Outside.java`,
    project,
  );
  assert.equal(printed, `{"words":2}"${version}"`);
});

test("the npm package installs, and its types hold callers to the contracts", () => {
  const project = temporaryFolder();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  writeFileSync(
    join(project, "use.ts"),
    `import { tools, type Input, type NodeConfigs } from "@chartermcp/contracts/ignitionrag";
     import type { Output } from "@chartermcp/contracts/notes";
     import "@chartermcp/contracts/miadi";
     const call: Input<"get_agent"> = { agentId: "a" };
     const config: NodeConfigs["rag.retrieve"] = { collectionId: "c" };
     // @ts-expect-error
     const misspelt: Input<"get_agent"> = { agentID: "a" };
     // @ts-expect-error
     const mistyped: Output<"count_words"> = { words: "3" };
     console.log(tools.get_agent.input.$id);`,
  );
  const tsc = join(root, "service/acceptance/node_modules/.bin/tsc");
  const printed = shell(`npm install --offline --no-audit ${artifact("-npm.tgz")} >&2; ${tsc} --strict --module nodenext use.ts; node use.js`, project);
  assert.equal(printed, "urn:charter:ignitionrag:tools:get_agent:input\n");
});

test("diff reads a deployed archive, a git revision and the last release", async () => {
  const diff = (old) => run(jars.codegen, ["diff", old, "contracts"], {}, { cwd: copy });
  const commit = "git add contracts; git -c user.name=Test -c user.email=test@example.com commit -qm Test";
  assert.equal((await diff(artifact(".jar"))).stdout, "No changes.\n");

  shell(`git init -q; echo 1.0.0 > contracts/RELEASE; ${commit}; mv contracts/notes/tools/count_words.json .; ${commit}`);
  assert.equal((await diff("HEAD")).code, 0);
  for (const old of ["released", "HEAD~1"]) {
    const { code, stdout } = await diff(old);
    assert.equal(code, 1);
    assert.match(stdout, /BREAKING notes tool count_words/);
  }
  shell("mv count_words.json contracts/notes/tools/");
});

test("a build in another folder gives the same bytes", () => {
  for (const jar of [`service/runtime/spi/target/charter-spi-${version}.jar`, `node-registry/target/charter-node-registry-${version}.jar`]) {
    assert.ok(readFileSync(join(copy, jar)).equals(readFileSync(join(root, jar))), jar);
  }
});
