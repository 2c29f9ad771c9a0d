// `serve` on a real Gitea's own description, read from its URL, and the official client at work on it.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { connect } from "../support/clients.js";
import { owner, startGitea } from "../support/gitea.js";
import { createKey, jars, serve, unlimited } from "../support/processes.js";

const repository = { owner, repo: "notes" };
const path = `/repos/${owner}/notes`;
const text = "Première ligne\nsecond line\n";
const base64 = (content) => Buffer.from(content).toString("base64");

let gitea, server, key, tools, commit;

/** The content blocks of a call that must succeed. */
async function blocks(name, args) {
  const { isError, content } = await tools.client.callTool({ name, arguments: { ...repository, ...args } });
  assert.ok(!isError, content[0]?.text);
  return content;
}

/** The client checks a result only against a listed schema, so this has its validator use the described one. */
async function call(name, args) {
  const [{ outputSchema }] = (await tools.call("describe_tools", { names: [name] })).tools;
  const result = await tools.call(name, args);
  const { valid, errorMessage } = new AjvJsonSchemaValidator().getValidator(outputSchema)(result);
  assert.ok(valid, errorMessage);
  return result;
}

before(async () => {
  gitea = await startGitea();
  server = await serve(jars.server, { GITEA_TOKEN: gitea.token, ...unlimited }, ["serve", gitea.description, "--name", "gitea"]);
  key = await createKey(server, "--catalogue", "gitea", "--user", owner);
  tools = await connect(`${server.url}/mcp/gitea`, key);
});

test("lists four tools, in under 6 KB", () => {
  assert.deepEqual(tools.tools.map(({ name }) => name), ["search_tools", "describe_tools", "call_read_tool", "call_write_tool"]);
  assert.ok(Buffer.byteLength(JSON.stringify(tools.tools)) < 6000);
});

test("nine in ten model-labelled requests find a right tool among the first five", async () => {
  const { paths } = await (await fetch(gitea.description)).json();
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, { operationId }]) => [`${method.toUpperCase()} ${path}`, operationId]));
  const ids = new Map(operations);
  const requests = JSON.parse(readFileSync(new URL("../corpus/requests/gitea-tune.json", import.meta.url)));
  const misses = [];
  for (const { request, operationIds } of requests) {
    const found = await tools.call("search_tools", { query: request, limit: 5 });
    if (!found.tools.some(({ operation }) => operationIds.includes(ids.get(operation)))) misses.push(request);
  }
  assert.ok(misses.length <= requests.length / 10, misses.join("\n"));
});

test("creates a repository", async () => {
  const created = await call("create_current_user_repo", { name: "notes", private: true, auto_init: true });
  assert.equal(created.full_name, `${owner}/notes`);
  assert.equal((await gitea.json(path)).private, true);
});

for (const [number, era] of ["2025-11-25", "2026-07-28"].entries()) {
  test(`a client of ${era} searches, describes and calls`, async () => {
    const session = await connect(`${server.url}/mcp/gitea`, key, era);
    async function doing(query, values) {
      const [{ name, callWith }] = (await session.call("search_tools", { query })).tools;
      const [{ inputSchema }] = (await session.call("describe_tools", { names: [name] })).tools;
      return session.call(callWith, { name, arguments: Object.fromEntries(inputSchema.required.map((field) => [field, values[field]])) });
    }

    await doing("make a new branch", { ...repository, new_branch_name: `draft-${number}` });
    const { items } = await doing("which branches does the repository have", repository);

    assert.ok(items.some((branch) => branch.name === `draft-${number}`));
  });
}

test("neither the caller for reads nor a connection narrowed to reads deletes anything", async () => {
  const deletion = { name: "repo_delete", arguments: repository };
  const reader = await connect(`${server.url}/mcp/gitea?toolsets=repository&readOnly=true`, key);

  assert.equal((await tools.failure("call_read_tool", deletion)).code, "NOT_A_READ_TOOL");
  assert.equal((await reader.failure("call_read_tool", deletion)).code, "UNKNOWN_TOOL");
  await assert.rejects(reader.client.callTool(deletion), /Unknown tool/);
  assert.equal((await reader.call("call_read_tool", { name: "repo_get", arguments: repository })).name, "notes");
});

test("writes a file and reads it raw, as text or as the bytes that it is", async () => {
  const written = await call("repo_create_file", { ...repository, filepath: "docs/a note.txt", content: base64(text) });
  commit = written.commit.sha;
  assert.deepEqual(await blocks("repo_get_raw_file", { filepath: "docs/a note.txt" }), [{ type: "text", text }]);

  const bytes = base64([0, 255, 254, 1, 128, 0]);
  await call("repo_create_file", { ...repository, filepath: "docs/data.bin", content: bytes });
  const [block] = await blocks("repo_get_raw_file", { filepath: "docs/data.bin" });
  assert.equal(block.resource.blob, bytes);
});

test("lists a folder, though the description promises one file", async () => {
  const listed = await call("repo_get_contents", { ...repository, filepath: "docs" });
  assert.deepEqual(listed.unexpected[""].map((entry) => entry.name), ["a note.txt", "data.bin"]);
});

test("pages through issues by what each result says of the next page", async () => {
  const titles = ["One", "Two", "Three", "Four", "Five"];
  for (const title of titles) await call("issue_create_issue", { ...repository, title });

  const pages = [];
  for (let page = 1; page && pages.length < titles.length; ) {
    const result = await call("issue_list_issues", { ...repository, limit: 2, page });
    const { Link: link, "X-Total-Count": total } = result.responseHeaders;
    assert.equal(total, "5");
    pages.push(result.items.map((issue) => issue.title));
    page = Number(link.match(/page=(\d+)[^>]*>; rel="next"/)?.[1]);
  }
  assert.deepEqual(pages.map((page) => page.length), [2, 2, 1]);
  assert.deepEqual(pages.flat().sort(), titles.toSorted());
});

test("uploads an attachment, byte for byte", async () => {
  const bytes = randomBytes(100_000);
  const attachment = { base64: base64(bytes), filename: "résumé.zip" };
  const uploaded = await call("issue_create_issue_attachment", { ...repository, index: 1, attachment });
  assert.equal(uploaded.name, "résumé.zip");
  assert.ok(bytes.equals(await gitea.bytes(uploaded.browser_download_url)));
});

test("reads a diff", async () => {
  const [diff] = await blocks("repo_download_commit_diff_or_patch", { sha: commit, diffType: "diff" });
  assert.match(diff.text, /^\+Première ligne$/m);
  assert.equal(diff.text, (await gitea.bytes(`${path}/git/commits/${commit}.diff`)).toString());
});

test("a 404 and a 422 come in Gitea's own words", async () => {
  const failures = [
    [404, "user_get", { username: "nobody" }, await gitea.request("/users/nobody")],
    [422, "create_current_user_repo", { name: "not a name" }, await gitea.request("/user/repos", { name: "not a name" })],
  ];
  const codes = [];
  for (const [status, name, args, direct] of failures) {
    assert.equal(direct.status, status);
    const { message } = await direct.json();
    const { code, error } = await tools.failure(name, args);
    assert.ok(message && error.includes(message), `"${error}" lacks "${message}"`);
    codes.push(code);
  }
  assert.equal(codes[0], "NOT_FOUND");
});

test("Gitea's token is not in the log", () => {
  assert.ok(!server.output.includes(gitea.token));
});
