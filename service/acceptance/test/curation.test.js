// Follows docs/your-api/curation.md on a real Gitea's description, and then uses the catalogue that it leaves.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { promisify } from "node:util";
import { connect } from "../support/clients.js";
import { owner, startGitea } from "../support/gitea.js";
import { createKey, environment, jars, root, serve, temporaryFolder } from "../support/processes.js";

const folder = temporaryFolder();
const repository = { owner, repo: "notes" };
let gitea, printed, tools;

before(async () => {
  gitea = await startGitea();
  const guide = readFileSync(join(root, "docs/your-api/curation.md"), "utf8");
  const script = [...guide.matchAll(/^```sh\n(.*?)^```$/gms)].map((block) => block[1]).join("");
  const env = environment({ GITEA: new URL(gitea.url).origin, CHARTER: jars.server, JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1" });
  printed = (await promisify(execFile)("bash", ["-euc", script], { cwd: folder, env }).catch((failure) => assert.fail(failure.stdout + failure.stderr))).stdout;

  const server = await serve(jars.server, { GITEA_TOKEN: gitea.token }, ["serve", join(folder, "contracts/gitea"), "--url", gitea.url]);
  const key = await createKey(server, "--catalogue", "gitea", "--user", owner);
  tools = await connect(`${server.url}/mcp/gitea`, key);
});

test("the commands say what the guide says that they do", () => {
  assert.match(printed, /^gitea: tools 15,/m);
  assert.match(printed, /^tokens {3}gitea: -[\d,]+, from/m);
  assert.match(printed, /tokens of the 16,000 allowed/);
  assert.match(printed, /^Out of step/m);
  assert.match(printed, /list_issues\.json:\d+:\d+.*"state"[^]*^A conflict/m);
});

test("every edit has outlived the sync, and the API's changes have arrived", async () => {
  const listed = new Map((await tools.client.listTools()).tools.map((tool) => [tool.name, tool]));
  assert.equal(listed.size, 16);
  assert.ok(listed.has("issue_list_unused_labels") && !listed.has("issue_get_label") && !listed.has("issue_list_issues"));

  const { description, inputSchema, outputSchema } = listed.get("list_issues");
  assert.match(description, /^Lists the issues of a repository, without pull requests/);
  assert.deepEqual([inputSchema.properties.locked.type, inputSchema.properties.type], ["boolean", undefined]);
  assert.deepEqual(Object.keys(outputSchema.properties.items.items.properties), ["number", "title", "state", "user", "labels"]);
  assert.match(readFileSync(join(folder, "contracts/gitea/catalogue.yaml"), "utf8"), /^tokenLimit: 16000$/m);
});

test("the shaped tool gives only issues, and only their selected fields", async () => {
  const path = `/repos/${owner}/notes`;
  await gitea.json("/user/repos", { name: "notes", auto_init: true, default_branch: "main" });
  const label = await tools.call("issue_create_label", { ...repository, name: "bug", color: "#cc0000" });
  await tools.call("issue_create_issue", { ...repository, title: "It leaks", labels: [label.id] });
  await gitea.json(`${path}/contents/fix.txt`, { content: "eA==", new_branch: "fix" });
  await gitea.json(`${path}/pulls`, { title: "Stop the leak", head: "fix", base: "main" });
  assert.equal((await gitea.json(`${path}/issues`)).length, 2);

  for (const name of ["list_issues", "issue_list_issues"]) {
    const { items } = await tools.call(name, repository);
    assert.deepEqual(items, [{ number: 1, title: "It leaks", state: "open", user: { login: owner }, labels: [{ name: "bug" }] }]);
  }
});
