// "serve" as a process: what the official clients hear of a reload, and what production does differently.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, connectOver, eras } from "../support/clients.js";
import { environment, eventually, jars, launching, run, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";

const backend = await listen((request, response) => {
  response.setHeader("Content-Type", "application/json").end(JSON.stringify({ path: request.url }));
});

/** A description in a new folder. Each `save` gives it one operation, under a new name. */
function shop() {
  const file = join(temporaryFolder(), "shop.json");
  const responses = { 200: { description: "It", content: { "application/json": { schema: { type: "object" } } } } };
  const save = (name) => writeFileSync(file, JSON.stringify({ openapi: "3.1.0", paths: { [`/${name}`]: { get: { operationId: name, responses } } } }));
  save("first");
  return { file, save };
}

/** A client that lists again only when it is told to. */
async function following(transport, era) {
  const heard = {};
  const onChanged = (error, tools) => (heard.names = tools?.map((tool) => tool.name).join());
  return Object.assign(heard, await connectOver(transport, era, { listChanged: { tools: { onChanged } } }));
}

async function hearOfASave(description, clients) {
  // An older client opens its stream after the handshake, and does not say when it has.
  for (let version = 0; !clients.every((client) => client.names); version++) {
    assert.ok(version < 60, "a client was never told");
    description.save(`early_${version}`);
    await sleep(500);
  }
  description.save("second");
  for (const client of clients) {
    await eventually(() => client.names === "second", 20);
    assert.deepEqual(await client.call("second"), { path: "/second" });
  }
}

test("clients of both eras are told of a saved description over HTTP, with the key that start-up prints", async () => {
  const description = shop();
  const server = await serve(jars.server, {}, ["serve", description.file, "--url", backend]);
  const [key] = await eventually(() => /chl_[\w-]+/.exec(server.output));
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  const clients = await Promise.all(
    Object.keys(eras).map((era) => following(new eras[era].Http(new URL(`${server.url}/mcp/shop`), { requestInit }), era)),
  );

  await hearOfASave(description, clients);

  await server.stop();
  assert.equal(await clients[1].client.autoOpenedSubscription.closed, "graceful");
});

for (const era of Object.keys(eras)) {
  test(`a client of ${era} is told over stdio`, async () => {
    const description = shop();
    const args = [...launching(jars.server), "serve", description.file, "--url", backend, "--stdio"];
    const env = environment({ DATA_DIR: temporaryFolder() });
    const client = await following(new eras[era].Stdio({ command: "java", args, env, stderr: "ignore" }), era);

    await hearOfASave(description, [client]);
    await client.client.close();
  });
}

test("production takes a key made beforehand, audits, and reloads on SIGHUP alone", async () => {
  const description = shop();
  const DATA_DIR = temporaryFolder();
  const created = await run(jars.server, ["keys", "create", "--catalogue", "shop", "--user", "ann"], { DATA_DIR, PORT: "unrelated" });
  const server = await serve(jars.server, { DATA_DIR, NODE_ENV: "production", SHOP_ACT_AS: "service", SHOP_URL: backend }, ["serve", description.file]);
  const client = await connect(`${server.url}/mcp/shop`, created.stdout.trim());

  description.save("second");
  await sleep(1500);
  assert.deepEqual(await client.call("first"), { path: "/first" });
  server.child.kill("SIGHUP");
  await eventually(() => server.output.includes("Reloaded shop"), 20);

  assert.deepEqual(await client.call("second"), { path: "/second" });
  await eventually(() => /"userId":"ann","tool":"second","outcome":"ok"/.test(server.output), 20);
  assert.doesNotMatch(server.output, /chl_/);
  await server.stop();
});
