// Imports a description into a copy of the checkout, builds it, and calls its tools against a backend that echoes too much.
// The same build has a handler on a real Gitea's description.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { before, beforeEach, test } from "node:test";
import { connect } from "../support/clients.js";
import { owner, startGitea } from "../support/gitea.js";
import { createKey, jars, root, run, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const CREDENTIAL = "xoxb/the+credential";
const string = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const json = (schema) => ({ content: { "application/json": { schema } } });
const user = { $ref: "#/components/schemas/User" };
const userId = { name: "userId", in: "path", required: true, schema: string };
const token = { ...string, description: "Authentication token." };
const description = {
  openapi: "3.0.3",
  paths: {
    "/users/{userId}": {
      parameters: [userId],
      delete: { operationId: "deleteUser", responses: { 204: {} } },
      get: { operationId: "getUser", parameters: [{ name: "token", in: "query", required: true, schema: token }], responses: { 200: json(user) } },
    },
    "/accounts/{userId}": { parameters: [userId], delete: { operationId: "closeAccount", responses: { 204: {} } } },
    "/apps": {
      post: {
        operationId: "createApp",
        requestBody: json(object({ token, name: string })),
        responses: { 200: json({ oneOf: [object({ apps: { additionalProperties: object({ client_secret: string }) } }), object({ id: string })] }) },
      },
    },
  },
  components: { schemas: { User: object({ name: string, pin: { ...string, writeOnly: true }, manager: user }) } },
};

const requests = [];
let reply, server, client, gitea;
const backendUrl = await listen(async (request, response) => {
  requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
  response.writeHead(reply.status ?? 200, { "Content-Type": "application/json" }).end(JSON.stringify(reply.body));
});
beforeEach(() => void (requests.length = 0));

const copy = temporaryFolder();
const jar = join(copy, "service/server/target/charter-server.jar");
const tool = (name) => join(copy, `contracts/people/tools/${name}.json`);

/** Saves the tool `name`, as `change` leaves it, under the name `saveAs`. */
function edit(name, change, saveAs = name) {
  const contract = { ...JSON.parse(readFileSync(tool(name), "utf8")), name: saveAs };
  change(contract);
  writeFileSync(tool(saveAs), JSON.stringify(contract));
}

/** Gitea's whole description, and a tool whose handler attaches a repository's file to an issue. */
async function addGitea() {
  gitea = await startGitea();
  const imported = await run(jars.codegen, ["import", gitea.description, "--name", "gitea"], {}, { cwd: copy });
  assert.equal(imported.code, 0, imported.stdout + imported.stderr);

  const raw = JSON.parse(readFileSync(join(copy, "contracts/gitea/tools/repo_get_raw_file.json"), "utf8"));
  const { backend, ...attach } = { ...raw, name: "attach_file", outputSchema: object({ url: string }) };
  attach.annotations = { ...raw.annotations, readOnlyHint: false, idempotentHint: false };
  writeFileSync(join(copy, "contracts/gitea/tools/attach_file.json"), JSON.stringify(attach));
  const handler = join(copy, "service/server/src/main/java/dev/chartermcp/server/gitea/AttachFile.java");
  mkdirSync(dirname(handler), { recursive: true });
  writeFileSync(
    handler,
    `package dev.chartermcp.server.gitea;
     import dev.chartermcp.api.gitea.client.*;
     import dev.chartermcp.api.gitea.model.IssueCreateIssueAttachmentRequest;
     import dev.chartermcp.api.gitea.tools.*;
     import dev.chartermcp.spi.ToolContext;
     import reactor.core.publisher.Mono;
     public final class AttachFile implements AttachFileTool {
       public Mono<AttachFileOutput> call(AttachFileInput input, ToolContext context) {
         return context.backend(RepositoryClient.class).repoGetRawFile(input.getOwner(), input.getRepo(), input.getFilepath(), null)
             .map(file -> new IssueCreateIssueAttachmentRequest().attachment(file))
             .flatMap(form -> context.backend(IssueClient.class).issueCreateIssueAttachment(input.getOwner(), input.getRepo(), 1L, null, form))
             .map(attachment -> new AttachFileOutput().url(attachment.getBrowserDownloadUrl()));
       }
     }`,
  );
}

async function connectTo(catalogue) {
  const key = await createKey(server, "--catalogue", catalogue, "--user", "ann");
  return connect(`${server.url}/mcp/${catalogue}`, key);
}

before(async () => {
  cpSync(root, copy, { recursive: true, filter: (path) => !["target", "node_modules", ".git"].includes(basename(path)) });
  writeFileSync(join(copy, "people.json"), JSON.stringify(description));
  const imported = await run(jars.codegen, ["import", "people.json", "--name", "people"], {}, { cwd: copy });
  assert.equal(imported.code, 0, imported.stdout);

  edit("close_account", (contract) => {
    contract.backend.caller = { userId: "userId" };
    contract.inputSchema = object({});
    contract.examples[0].arguments = {};
  });
  edit("get_user", (contract) => delete contract.backend && delete contract.outputSchema, "greet");
  const handler = join(copy, "service/server/src/main/java/dev/chartermcp/server/people/users/Greet.java");
  mkdirSync(dirname(handler), { recursive: true });
  writeFileSync(
    handler,
    `package dev.chartermcp.server.people.users;
     import dev.chartermcp.api.people.client.UsersClient;
     import dev.chartermcp.api.people.tools.*;
     import dev.chartermcp.common.Json;
     import dev.chartermcp.spi.ToolContext;
     import reactor.core.publisher.Mono;
     import tools.jackson.databind.JsonNode;
     public final class Greet implements GreetTool {
       public Mono<JsonNode> call(GreetInput input, ToolContext context) {
         return context.backend(UsersClient.class).getUser(input.getUserId())
             .map(user -> Json.array().add(Json.object().put("type", "text").put("text", "Hello " + user.getName())));
       }
     }`,
  );
  await addGitea();
  execFileSync("mvn", ["-q", "-DskipTests", "package", "-pl", "service/server", "-am"], { cwd: copy, encoding: "utf8" });

  const people = { PEOPLE_URL: backendUrl, PEOPLE_TOKEN: CREDENTIAL };
  server = await serve(jar, { ...people, GITEA_URL: gitea.url, GITEA_TOKEN: gitea.token, GITEA_TOOL_LISTING: "all", LOG_LEVEL: "debug" });
  client = await connectTo("people");
});

test("an imported tool acts on the user whom it is given", async () => {
  reply = { status: 204 };
  await client.call("delete_user", { userId: "m-17" });
  assert.deepEqual(requests, ["DELETE /users/m-17"]);
});

test("a tool that is bound to its caller refuses to be given anyone else", async () => {
  reply = { status: 204 };
  assert.match((await client.failure("close_account", { userId: "m-17" })).error, /userId is not the caller's own/);
  assert.deepEqual(requests, []);
  await client.call("close_account", { userId: "ann" });
  assert.deepEqual(requests, ["DELETE /accounts/ann"]);
});

test("a reply's secrets are withheld in recursive shapes, alternatives and maps", async () => {
  reply = { body: { name: "a", pin: "1", manager: { name: "b", pin: "2", manager: { pin: "3" } } } };
  assert.deepEqual(await client.call("get_user", { userId: "a" }), { name: "a", manager: { name: "b", manager: {} } });
  reply = { body: { apps: { shop: { id: "s", client_secret: "4" } } } };
  assert.deepEqual(await client.call("create_app", { name: "shop" }), { apps: { shop: { id: "s" } } });
});

test("the server fills a credential field, for bound tools and generated clients, and shows it nowhere", async () => {
  const sent = `/users/a?token=${encodeURIComponent(CREDENTIAL)}`;
  reply = { body: { name: sent } };
  assert.deepEqual(await client.call("get_user", { userId: "a" }), { name: "/users/a?token=[secret]" });
  const greeting = await client.client.callTool({ name: "greet", arguments: { userId: "a" } });
  assert.equal(greeting.content[0].text, "Hello /users/a?token=[secret]");
  await client.call("create_app", { name: "shop" });
  assert.deepEqual(requests, [`GET ${sent}`, `GET ${sent}`, `POST /apps ${JSON.stringify({ token: CREDENTIAL, name: "shop" })}`]);

  reply = { status: 409, body: { error: `Refused ${sent}`, existing: { client_secret: "hunter2" } } };
  assert.doesNotMatch(JSON.stringify(await client.failure("get_user", { userId: "a" })), /xoxb|hunter2/);
  assert.doesNotMatch(server.output, /xoxb/);
});

test("a handler's generated clients read a raw file from Gitea and upload it as an attachment", async () => {
  const bytes = randomBytes(300_000);
  const repository = `/repos/${owner}/photos`;
  await gitea.json("/user/repos", { name: "photos", private: true, auto_init: true });
  await gitea.json(`${repository}/contents/2020/summer.zip`, { content: bytes.toString("base64") });
  await gitea.json(`${repository}/issues`, { title: "Too dark" });

  const { url } = await (await connectTo("gitea")).call("attach_file", { owner, repo: "photos", filepath: "2020/summer.zip" });

  assert.deepEqual((await gitea.json(`${repository}/issues/1/assets`)).map((attachment) => attachment.name), ["summer.zip"]);
  assert.ok(bytes.equals(await gitea.bytes(url)));
});

test("check-backend calls none of Gitea's working routes missing", async () => {
  const { stdout, stderr } = await run(jar, ["check-backend"], { GITEA_URL: gitea.url, GITEA_TOKEN: gitea.token });
  const routes = (verdict) => [...stdout.matchAll(new RegExp(`^  ${verdict} +\\S+ \\(GET (\\S+)\\)`, "gm"))].map(([, path]) => path);
  assert.ok(routes("matching").includes("/repos/{owner}/{repo}/issues"), stdout + stderr);
  // Federation is switched off, so this one really is.
  assert.deepEqual(routes("missing"), ["/nodeinfo"]);
  assert.equal((await gitea.request("/nodeinfo")).status, 404);
});
