// The page and the console in Chromium, on a catalogue whose texts and replies are markup.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { description, markup, petsBackend, token } from "../support/pets.js";
import { eventually, jars, run, serve, temporaryFolder } from "../support/processes.js";
import { listen } from "../support/servers.js";
import { newPage } from "../support/sign-in.js";

const folder = temporaryFolder();
writeFileSync(join(folder, "pets.json"), JSON.stringify(description()));
const imported = await run(jars.server, ["import", join(folder, "pets.json"), "--name", "pets", "--out", folder]);
assert.equal(imported.code, 0, imported.stdout + imported.stderr);

function edit(file, change) {
  const path = join(folder, "pets", file);
  writeFileSync(path, change(readFileSync(path, "utf8")));
}
const editTool = (name, changes) => edit(`tools/${name}.json`, (text) => JSON.stringify({ ...JSON.parse(text), ...changes }, null, 2));
edit("catalogue.yaml", (text) => text.replace(/^title:.*$/m, `title: ${JSON.stringify(`Pets ${markup}`)}`));
editTool("create_pet", { annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false } });
editTool("get_pet", { title: markup, description: `Returns a pet by its id. ${markup}`, examples: [{ description: markup, arguments: { petId: 7 } }] });

const backend = await petsBackend();
const server = await serve(jars.server, { PETS_TOKEN: token }, ["serve", join(folder, "pets"), "--url", backend.url]);
const [, link, key] = await eventually(() => /Console: (\S+#key=(\S+))\n/.exec(server.output));

const page = await newPage({ permissions: ["clipboard-read", "clipboard-write"] });
page.setDefaultTimeout(10_000);
const trouble = [];
page.on("pageerror", (error) => trouble.push(error.message));
page.on("console", (message) => /Content Security Policy|Trusted/i.test(message.text()) && trouble.push(message.text()));
page.on("request", (request) => request.url().startsWith(server.url) || trouble.push(`loaded ${request.url()}`));
afterEach(async () => {
  assert.deepEqual(trouble.splice(0), []);
  assert.deepEqual(await page.evaluate(() => [window.hacked ?? null, document.images.length]), [null, 0]);
});

const region = (name) => page.getByRole("region", { name });
const openTool = async (name) => {
  await page.getByRole("searchbox").fill("");
  await page.getByRole("link", { name: new RegExp(`^${name}`) }).click();
  await page.getByRole("heading", { name, exact: true }).waitFor();
};
const call = () => page.getByRole("button", { name: "Call", exact: true }).click();

test("the page says what the server is and how to connect, with the 401 and without a key or a tool", async () => {
  for (const path of ["/", "/mcp", "/mcp/pets"]) {
    const response = await page.goto(server.url + path);
    assert.equal(response.status(), 401);
    assert.match(response.headers()["www-authenticate"], /^Bearer resource_metadata=/);
    assert.equal(await page.locator("h1").textContent(), `Pets ${markup}`);
    assert.doesNotMatch(await response.text(), new RegExp(`${key}|get_pet|${folder}`));
  }
  assert.deepEqual(await page.locator("summary").allTextContents(), ["Claude Code", "Claude Desktop", "Cursor", "VS Code", "Gemini CLI", "Codex"]);

  await page.getByText("VS Code", { exact: true }).click();
  await page.locator("details[open]").getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).servers.pets.url, `${server.url}/mcp/pets`);
});

test("the console shows nothing without its key, and takes the key out of the address", async () => {
  for (const fragment of ["", "#key=dev-api-key"]) {
    await page.goto(`${server.url}/_console${fragment}`);
    await page.getByText("This console needs its key").waitFor();
    assert.doesNotMatch(await page.content(), /get_pet/);
  }
  await page.goto(link);
  await page.getByText("3 tools ·").waitFor();
  assert.ok(!page.url().includes(key));
});

test("a tool is found and called by keyboard alone, and shown as the model sees it", async () => {
  await page.keyboard.press("/");
  await page.keyboard.type("returns pet");
  await page.getByText("1 of 3 tools").waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "get_pet" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");

  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", "MCP-Protocol-Version": "2025-11-25" };
  const listing = await fetch(`${server.url}/mcp/pets`, { method: "POST", headers, body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' });
  const listed = (await listing.json()).result.tools.find(({ name }) => name === "get_pet");
  assert.deepEqual(JSON.parse(await page.locator("#tool details pre").textContent()), listed);
  assert.equal(await page.locator("#tool summary .badge").textContent(), `${Buffer.byteLength(JSON.stringify(listed))} B`);

  await page.getByRole("button", { name: "Use example" }).press("Enter");
  await page.keyboard.press("Control+Enter");
  await region("Result").getByText("OK", { exact: true }).waitFor();
  assert.equal(backend.requests.at(-1).url, "/pets/7");
  assert.equal(JSON.parse(await region("Result").locator("pre").textContent()).name, markup);
  await eventually(() => server.output.includes('"tool":"get_pet","outcome":"ok"'), 10);
});

test("a 64-bit id keeps every digit, there and back", async () => {
  await page.getByLabel("petId").fill("9007199254740993");
  await call();
  await region("Backend").getByText("GET /pets/9007199254740993 HTTP/1.1").waitFor();
  assert.match(await region("Result").textContent(), /"id": 9007199254740993/);
});

test("the form's call is shown as it crossed the wire, with every secret masked", async () => {
  await openTool("create_pet");
  await page.getByLabel("name").fill(markup);
  await page.getByLabel("kind").selectOption(markup);
  await page.getByLabel("tame").selectOption("false");
  await page.getByLabel("password").fill("typed-password");
  await page.getByLabel("tags").fill('["a",');
  const before = backend.requests.length;
  await call();
  assert.ok(await page.getByLabel("tags").evaluate((field) => field.validationMessage));
  await page.getByLabel("tags").fill('["a"]');
  const [answer] = await Promise.all([page.waitForResponse((response) => response.request().method() === "POST"), call()]);

  const sent = { name: markup, kind: markup, tame: false, password: "typed-password", tags: ["a"] };
  assert.deepEqual(backend.requests.slice(before).map(({ body }) => JSON.parse(body)), [sent]);
  await region("Backend").getByText("HTTP/1.1 201 Created").waitFor();
  const [requestHead, requestBody, replyHead, replyBody] = await region("Backend").locator("pre").allTextContents();
  assert.match(requestHead, /^POST \/pets HTTP\/1.1\n[^]*authorization: Bearer \[secret\]/i);
  assert.deepEqual(JSON.parse(requestBody), { ...sent, password: "[secret]" });
  assert.ok(replyHead.includes(`X-Note: ${markup}`));
  assert.deepEqual(JSON.parse(replyBody), { id: 8, name: markup, password: "[secret]", next: "/pets?access_token=[secret]" });
  assert.doesNotMatch(await answer.text(), /typed-password|stored-password|the-operator/);

  await page.getByRole("button", { name: "JSON" }).click();
  assert.deepEqual(JSON.parse(await page.getByLabel("Arguments as JSON").inputValue()), sent);
});

test("a destructive call waits for a yes", async () => {
  const deletions = () => backend.requests.filter(({ method }) => method === "DELETE").map(({ url }) => url);
  await openTool("delete_pet");
  await page.getByLabel("petId").fill("1");
  await call();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByLabel("petId").fill("2");
  await call();
  await page.getByRole("button", { name: "Call anyway" }).click();
  await region("Result").waitFor();
  assert.deepEqual(deletions(), ["/pets/2"]);
});

test("findings come and go as a file is saved, and what was typed stays", async () => {
  await openTool("get_pet");
  const { backend: binding } = JSON.parse(readFileSync(join(folder, "pets/tools/get_pet.json"), "utf8"));
  editTool("get_pet", { backend: { operationId: "nowhere" }, [markup]: true });
  await page.getByRole("alert").getByRole("link").click();
  await page.locator("#findings li", { hasText: "<img src=x" }).first().waitFor();
  const findings = await page.locator("#findings li").allTextContents();
  assert.ok(findings.some((finding) => /get_pet\.json:\d+:\d+/.test(finding) && finding.includes("<img src=x")), findings.join("\n"));

  editTool("get_pet", { backend: binding, [markup]: undefined, description: "Returns a pet, in other words." });
  await page.getByText("Lint finds nothing wrong").waitFor();
  await page.goBack();
  await page.locator("#tool").getByText("in other words").waitFor();
  assert.equal(await page.getByLabel("petId").inputValue(), "9007199254740993");
});

test("each client's configuration has the local key, and none has the backend's", async () => {
  await page.getByRole("link", { name: "Connect" }).click();
  await page.getByText("Connect a client").waitFor();
  const texts = await page.locator("#connect pre").allTextContents();
  assert.deepEqual(texts.map((text) => text.includes(key)), [true, false, true, true, true, true]);
  assert.ok(!texts.join().includes(token));
});

test("a page on another port can neither frame the console nor drive it, even with the key", async () => {
  const site = await listen((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<body>"), { host: "localhost" });
  const foreign = await newPage();
  await foreign.goto(site);
  const before = backend.requests.length;

  const statuses = await foreign.evaluate(async ([origin, link, key]) => {
    const frame = Object.assign(document.createElement("iframe"), { src: link });
    await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
    const url = `${origin}/_console/api/catalogues/pets/tools/get_pet`;
    const body = '{"arguments":{"petId":1}}';
    const headers = { Authorization: `Bearer ${key}` };
    const attempts = [fetch(url, { headers }), fetch(url, { method: "POST", headers, body }), fetch(url, { method: "POST", mode: "no-cors", body })];
    return Promise.all(attempts.map((attempt) => attempt.then(({ ok }) => ok, () => false)));
  }, [server.url, link, key]);

  assert.deepEqual(statuses, [false, false, false]);
  assert.equal(backend.requests.length, before);
  assert.deepEqual(foreign.frames().slice(1).map((frame) => frame.url()), ["chrome-error://chromewebdata/"]);
});
