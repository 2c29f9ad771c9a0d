// A team's own project, curated from a real Gitea's description, and its pact against that Gitea.
// The tool of docs/backend-team/pact.md and its state server are taken from that page.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { owner, startGitea } from "../support/gitea.js";
import { renaming, verifyInRust } from "../support/pact.js";
import { freePort, jars, root, run, start, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const project = temporaryFolder();
const guide = readFileSync(join(root, "docs/backend-team/pact.md"), "utf8");
const block = (language) => guide.match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "ms"))[1];

const repository = { owner: "someone", repo: "something" };
const inTheState = (description, args, more = []) => ({
  description,
  arguments: { ...repository, ...args },
  given: "an open issue",
  fromState: ["owner", "repo", ...more],
});
const curated = {
  issue_get_issue: JSON.parse(`{${block("json")}}`),
  issue_list_issues: {
    backend: { fixed: { type: "issues" }, select: ["number", "title", "user.login"] },
    examples: [inTheState("The open ones", { state: "open" })],
  },
  issue_create_issue: { backend: { select: ["number", "html_url"] }, examples: [inTheState("A bug", { title: "Ça fuit" })] },
  issue_create_issue_attachment: {
    backend: { select: ["name", "size"] },
    examples: [inTheState("A log", { index: 1, attachment: { text: "It leaks.\n", filename: "leak.txt" } }, ["index"])],
  },
  repo_get_raw_file: { examples: [inTheState("The README", { filepath: "README.md" })] },
  render_markdown_raw: { examples: [{ description: "A heading", arguments: { body: "# Leaks" } }] },
  get_version: { backend: { select: ["version"] } },
};

let gitea, states;

const kit = (...args) => run("kit.jar", [...args, "--contracts", "contracts", "--pacts", "pacts"], { GITEA_TOKEN: gitea.token }, { cwd: project });

async function verify(url, ...more) {
  const result = await kit("verify", "--url", url, ...more);
  const report = readFileSync(join(project, "charter-pact.xml"), "utf8");
  assert.ok(!(result.stdout + result.stderr + report).includes(gitea.token));
  return { ...result, report };
}

before(async () => {
  gitea = await startGitea();
  const chosen = Object.keys(curated).flatMap((tool) => ["--include", tool]);
  const made = await run(jars.codegen, ["init", project, "--package", "org.acme.gitea", "--from", gitea.description, "--name", "gitea", ...chosen]);
  assert.equal(made.code, 0, made.stdout + made.stderr);
  for (const [name, edit] of Object.entries(curated)) {
    const file = join(project, `contracts/gitea/tools/${name}.json`);
    const tool = JSON.parse(readFileSync(file, "utf8"));
    writeFileSync(file, JSON.stringify({ ...tool, ...edit, backend: { ...tool.backend, ...edit.backend } }, null, 2));
  }
  copyFileSync(jars.pact, join(project, "kit.jar"));

  writeFileSync(join(project, "states.mjs"), block("js"));
  const env = { GITEA_URL: gitea.url, GITEA_TOKEN: gitea.token, PORT: String(await freePort()) };
  await start(process.execPath, ["states.mjs"], { cwd: project, env, ready: /listening/ });
  states = `http://127.0.0.1:${env.PORT}`;
});

test("JSON, multipart, text and an error verify against Gitea, and every state is torn down", async () => {
  const { code, stdout, stderr } = await verify(gitea.url, "--state-url", states);

  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /^8 passed, 0 failed, 0 skipped/m);
  assert.doesNotMatch(stdout, /unchecked/);
  assert.deepEqual(await gitea.json("/user/repos"), []);
});

test("a selected field that is renamed fails, with the tool, the field and what came", async () => {
  const { code, stdout, report } = await verify(await renaming(gitea.url, "login", "handle"), "--state-url", states);

  assert.equal(code, 1);
  assert.match(stdout, /^ +issue_get_issue: \$\.user\.login: expected a string such as "\w+", but it is missing\. The fields there are: id, handle,/m);
  assert.match(stdout, /^ +issue_list_issues: \$\[\*\]\.user\.login: /m);
  assert.match(stdout, /^6 passed, 2 failed/m);
  assert.match(report, /<failure message="issue_get_issue: \$\.user\.login/);
});

test("an unselected field that is renamed passes", async () => {
  const changed = await renaming(gitea.url, "email", "mail");
  assert.ok("mail" in (await gitea.json(`${changed}/users/${owner}`)));

  const { code, stdout } = await verify(changed, "--state-url", states);

  assert.equal(code, 0, stdout);
  assert.match(stdout, /^8 passed/m);
});

test("with no state URL it only reads, and says what it left out", async () => {
  const sent = [];
  const watched = await listen(async (request, response) => {
    sent.push(`${request.method} ${request.url}`);
    const reply = await gitea.request(request.url);
    response.writeHead(reply.status, { "Content-Type": "application/json" }).end(await reply.text());
  });

  const { code, stdout } = await verify(watched);

  assert.equal(code, 0, stdout);
  assert.deepEqual(sent, ["GET /version"]);
  assert.match(stdout, /skipped issue_create_issue: A bug.*\n +It may write\./);
  assert.match(stdout, /skipped issue_list_issues.*\n +It needs the state "an open issue"\./);
  assert.match(stdout, /^1 passed, 0 failed, 7 skipped/m);
});

test("Pact's Rust verifier gives the same verdicts on the exported pact", async () => {
  const exported = await kit("export", "--out", join(project, "target/pacts"));
  const file = exported.stdout.trim();
  assert.ok(!readFileSync(file, "utf8").includes(gitea.token));
  const inRust = (url) => verifyInRust(file, url, states, { customProviderHeaders: { Authorization: `token ${gitea.token}` } });

  const sound = await inRust(await renaming(gitea.url, "email", "mail"));
  assert.deepEqual([sound.errors, sound.interactionResults.length], [[], 8]);

  const { errors } = await inRust(await renaming(gitea.url, "login", "handle"));
  assert.equal(errors.length, 2);
  assert.match(JSON.stringify(errors), /missing the following keys: login/);
});
