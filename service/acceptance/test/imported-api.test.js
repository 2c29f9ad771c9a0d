// Imports a description into a copy of the checkout, builds it, and calls its tools against a backend that echoes too much.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, beforeEach, test } from "node:test";
import { connect } from "../support/clients.js";
import { jars, root, run, serve, temporaryFolder } from "../support/processes.js";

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
let reply, server, client;
const backend = createServer(async (request, response) => {
  requests.push(`${request.method} ${request.url} ${await text(request)}`.trim());
  response.writeHead(reply.status ?? 200, { "Content-Type": "application/json" }).end(JSON.stringify(reply.body));
});
beforeEach(() => void (requests.length = 0));
after(() => backend.close());

const copy = temporaryFolder();
const tool = (name) => join(copy, `contracts/people/tools/${name}.json`);

/** Saves the tool `name`, as `change` leaves it, under the name `saveAs`. */
function edit(name, change, saveAs = name) {
  const contract = { ...JSON.parse(readFileSync(tool(name), "utf8")), name: saveAs };
  change(contract);
  writeFileSync(tool(saveAs), JSON.stringify(contract));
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
  execFileSync("mvn", ["-q", "-DskipTests", "package", "-pl", "service/server", "-am"], { cwd: copy, encoding: "utf8" });

  await once(backend.listen(0, "127.0.0.1"), "listening");
  const jar = join(copy, "service/server/target/charter-server.jar");
  server = await serve(jar, { PEOPLE_URL: `http://127.0.0.1:${backend.address().port}`, PEOPLE_TOKEN: CREDENTIAL, LOG_LEVEL: "debug" });
  const key = (await run(jar, ["keys", "create", "--catalogue", "people", "--user", "ann"], server.env)).stdout.trim();
  client = await connect(`${server.url}/mcp/people`, key);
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
  assert.deepEqual(requests, [`GET ${sent}`, `GET ${sent}`, `POST /apps ${JSON.stringify({ name: "shop", token: CREDENTIAL })}`]);

  reply = { status: 409, body: { error: `Refused ${sent}`, existing: { client_secret: "hunter2" } } };
  assert.doesNotMatch(JSON.stringify(await client.failure("get_user", { userId: "a" })), /xoxb|hunter2/);
  assert.doesNotMatch(server.output, /xoxb/);
});
