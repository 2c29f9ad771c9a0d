// Views in Chromium, under the Apps package's own host. SCREENSHOTS names a folder for a picture of each.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { APPS, showCall, trouble } from "../support/apps-host.js";
import { connectOver, eras } from "../support/clients.js";
import { description, markup, petsBackend, token } from "../support/pets.js";
import { environment, eventually, jars, quickStart, root, run, serve, temporaryFolder } from "../support/processes.js";

const key = "dev-api-key";
const server = await serve(jars.charter, { TOOLS_ENABLED: "default,edit_workflow" });
const hostAt = (url, era) =>
  connectOver(new eras[era].Http(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${key}` } } }), era, { capabilities: APPS });
const host = await hostAt(`${server.url}/mcp`, "2026-07-28");

const node = (label, nodeType, config) => ({ op: "add_node", nodeType, label, config });
const edge = (sourceNodeId, targetNodeId, sourcePort) => ({ op: "connect_nodes", sourceNodeId, targetNodeId, sourcePort });
const failing = { code: `throw new Error(${JSON.stringify(`No such order ${markup}`)});` };

/** Builds a workflow and runs it to its end. */
async function ran(name, operations, input = {}) {
  const { workflowId } = await host.call("create_workflow", { name });
  for (const op of ["add_node", "connect_nodes"]) await host.call("edit_workflow", { workflowId, operations: operations.filter((each) => each.op === op) });
  const { executionId } = await host.call("execute_workflow", { workflowId, input });
  await host.call("get_execution_status", { executionId, waitSeconds: 40 });
  return { workflowId, executionId };
}

const small = await ran(`Help desk ${markup}`, [
  node("A question comes", "trigger.manual"),
  node("About an order?", "logic.condition", { expression: "true" }),
  node("تحية عامة", "output.response", { key: "greeting" }),
  node(markup, "transform.code", failing),
  node("Answer the customer", "output.response"),
  edge("A question comes", "About an order?"),
  edge("About an order?", markup, "true"),
  edge("About an order?", "تحية عامة", "false"),
  edge(markup, "Answer the customer"),
]);

/** Four stages, each a fan of branches of unequal length that join again. Its configs make it a result of several pages. */
function hundredNodes() {
  const [nodes, edges] = [[node("Start", "trigger.manual")], []];
  const add = (label, type, config, ...from) => {
    nodes.push(node(label, type, config));
    edges.push(...from.map((source) => edge(source, label)));
    return label;
  };
  let last = "Start";
  const stages = { Read: [4, 5, 3, 5, 4], Enrich: [3, 6, 6, 2, 5, 4], Check: [5, 4, 6, 5, 4], Write: [4, 3, 5, 4, 4, 3] };
  for (const [stage, lengths] of Object.entries(stages)) {
    const ends = lengths.map((length, branch) =>
      Array.from({ length }, (_, step) => `${stage} ${"ABCDEF"[branch]}${step + 1}`).reduce(
        (before, label) =>
          label === "Check C4" ? add(markup, "transform.code", failing, before) : add(label, "transform.template", { template: "Some words. ".repeat(70) }, before),
        last,
      ),
    );
    last = add(`Join ${stage}`, "logic.merge", {}, ...ends);
  }
  add("Reply", "output.response", {}, last);
  return [...nodes, ...edges];
}
const large = await ran("Nightly order review", hundredNodes());

async function show(tool, args, options, client = host) {
  const shown = await showCall(client, tool, args, options);
  const { view } = shown;
  await view.locator("body[aria-busy=false]").waitFor();
  assert.deepEqual(await view.evaluate(() => [window.hacked ?? null, document.images.length]), [null, 0]);
  return Object.assign(shown, {
    text: (selector) => view.locator(selector).innerText(),
    cards: () => view.locator(".node").evaluateAll((cards) => cards.map((card) => card.ariaLabel)),
    focused: () => view.evaluate(() => document.activeElement.title),
    async shoot(name) {
      await eventually(() => view.evaluate(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1), 10);
      if (process.env.SCREENSHOTS) await shown.page.locator("iframe").screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    },
  });
}

afterEach(() => assert.deepEqual(trouble.splice(0), []));

const boxesOf = (view, selector) => view.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

async function isInSight(view, selector) {
  const [[canvas], boxes] = [await boxesOf(view, "#canvas"), await boxesOf(view, selector)];
  return boxes.length > 0 && boxes.every((box) => box.left >= canvas.left && box.right <= canvas.right && box.top >= canvas.top && box.bottom <= canvas.bottom);
}

async function assertIsClear(view) {
  const cards = await boxesOf(view, ".node");
  assert.ok(!cards.some((card, index) => cards.slice(index + 1).some((other) => overlap(card, other))), "two nodes overlap");
}

for (const [theme, paper] of Object.entries({ light: "rgb(255, 255, 255)", dark: "rgb(28, 29, 32)" })) {
  test(`a failed run of 5 nodes is shown whole in the ${theme} theme, with markup as text`, async () => {
    const { view, text, cards, shoot } = await show("get_execution_status", { executionId: small.executionId }, { theme });
    await shoot(`run-5-${theme}`);

    assert.equal(await text("h1"), `Help desk ${markup}`);
    assert.deepEqual((await cards()).map((card) => card.split(", ").at(-1)).sort().join(), "Completed,Completed,Failed,Not reached,Not reached");
    assert.ok((await cards()).includes(`${markup}, transform.code, Failed`));
    assert.ok((await text("#failure")).startsWith(`${markup} failed`));
    assert.ok((await text("#failure")).includes(`No such order ${markup}`));
    assert.deepEqual(await view.locator(".port").allTextContents(), ["true", "false"]);
    assert.equal(new Set(await view.locator(".node path").evaluateAll((signs) => signs.map((sign) => sign.getAttribute("d")))).size, 3);
    assert.equal(await view.evaluate(() => getComputedStyle(document.body).backgroundColor), paper);
    assert.ok(await isInSight(view, ".node"));
    await assertIsClear(view);
  });

  test(`a run of 100 nodes opens readably on the failure in the ${theme} theme, and fits on demand`, async () => {
    const { view, cards, calls, shoot } = await show("get_execution_status", { executionId: large.executionId }, { theme });
    await shoot(`run-100-${theme}`);

    assert.equal((await cards()).length, 100);
    assert.ok(calls.filter(({ cursor }) => cursor).length >= 2);
    assert.ok(await isInSight(view, ".node[data-state=failed]"));
    assert.ok((await boxesOf(view, ".node"))[0].width > 150);
    await assertIsClear(view);

    await view.getByRole("button", { name: "Fit" }).click();
    await shoot(`run-100-${theme}-fit`);
    assert.ok(await isInSight(view, ".node"));
    await view.getByRole("button", { name: "Show" }).click();
    assert.ok((await boxesOf(view, ".node"))[0].width > 150);
  });

  test(`workflows of 5 and 100 nodes are drawn in the ${theme} theme, the larger from its pages`, async () => {
    for (const [{ workflowId }, nodes, edges] of [[small, 5, 4], [large, 100, 117]]) {
      const { view, result, text, calls, shoot } = await show("get_workflow", { workflowId, view: "full" }, { theme });
      await shoot(`workflow-${nodes}-${theme}`);
      assert.equal(await text("#summary"), `${nodes} nodes, ${edges} edges`);
      assert.equal(await view.locator(".edge").count(), edges);
      assert.equal("truncated" in result.structuredContent, nodes === 100);
      assert.ok(calls.every(({ cursor }) => cursor));
    }
  });
}

test("the keyboard follows the edges and keeps its node in sight, and the pointer pans and zooms", async () => {
  const { page, view, text, focused, shoot } = await show("get_workflow", { workflowId: large.workflowId });
  const press = (key) => page.keyboard.press(key);
  await view.getByRole("button", { name: "Full screen" }).focus();
  await press("Tab");
  assert.equal(await focused(), "Start");

  const [start, next] = await boxesOf(view, ".node");
  const [forward, sideways] = next.top > start.bottom ? ["ArrowDown", "ArrowRight"] : ["ArrowRight", "ArrowDown"];
  const visited = [];
  for (const key of [forward, sideways, forward, "End"]) {
    await press(key);
    visited.push(await focused());
    assert.ok(await isInSight(view, ".node:focus"));
  }
  assert.deepEqual(visited, ["Read C1", "Read D1", "Read D2", "Reply"]);
  assert.match(await text("#details"), /^Reply.*output\.response[^]*From: Join Write/);
  await press("0");
  assert.ok(await isInSight(view, ".node"));

  const first = async () => (await boxesOf(view, ".node"))[0];
  const fitted = await first();
  await page.mouse.move(380, 260);
  await press("+");
  await page.keyboard.down("Control");
  for (let notch = 0; notch < 5; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(async () => (await first()).width > fitted.width * 5, 10);
  const zoomed = await first();
  await page.mouse.down();
  await page.mouse.move(340, 220, { steps: 2 });
  await page.mouse.up();
  await eventually(async () => (await first()).left + (await first()).top < zoomed.left + zoomed.top - 30, 10);
  await shoot("workflow-100-zoomed");
});

test("it follows the host's colours, size and display mode, in the older era too", async () => {
  const older = await hostAt(`${server.url}/mcp`, "2025-11-25");
  const { page, view, shoot } = await show("get_execution_status", { executionId: large.executionId }, { width: 380, containerDimensions: { width: 380, maxHeight: 560 } }, older);
  await shoot("run-100-narrow");
  assert.deepEqual(await view.evaluate(() => [innerHeight, document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [560, 380, 560]);

  const variables = { "--color-background-primary": "light-dark(#faf9f5, #30302e)" };
  await page.evaluate((variables) => bridge.sendHostContextChange({ theme: "dark", styles: { variables } }), variables);
  await eventually(() => view.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(48, 48, 46)"), 10);
  await page.setViewportSize({ width: 1400, height: 900 });
  await view.getByRole("button", { name: "Full screen" }).click();
  await view.getByRole("button", { name: "Leave full screen" }).waitFor();
  await shoot("run-100-full-screen");
  assert.equal(await view.evaluate(() => document.body.offsetHeight), 900);
  assert.deepEqual(await page.evaluate(() => bridge.teardownResource({})), {});
});

test("a result without the graph gets it through the host, or says plainly that it could not", async () => {
  const { workflowId, executionId } = small;
  const one = await show("get_workflow", { workflowId, nodeId: "About an order?" });
  assert.equal((await one.cards()).length, 5);
  assert.match(await one.text("#details"), /^About an order\?/);

  const outline = await show("get_workflow", { workflowId, view: "outline" }, { callsTools: false });
  assert.deepEqual(await outline.view.getByRole("listitem").allTextContents(), outline.result.structuredContent.outline);

  const states = await show("get_execution_status", { executionId }, { callsTools: false });
  await states.shoot("run-5-without-graph");
  assert.match(await states.text("#notes"), /graph could not be read\. This client lets a view call no tools/);
  assert.equal(await states.view.getByRole("listitem").count(), states.result.structuredContent.nodes.length);
  assert.match(await states.text("#failure"), /No such order/);
  assert.deepEqual(states.calls, []);

  const missing = await show("get_workflow", { workflowId: "wf_none" });
  await missing.shoot("call-failed");
  assert.match(await missing.text("#failure"), /^The call failed[^]*not found/i);
});

test("a result that is cut inside a value, or starts part of the way in, is still shown whole", async () => {
  const words = Array.from({ length: 15_000 }, (_, index) => index).join(" é ");
  const { workflowId, executionId } = await ran("Long answers", [
    node("Ask", "trigger.manual", { defaultInput: { words } }),
    node("Is it long?", "logic.condition", { expression: "true" }),
    node("Long", "output.response"),
    node("Short", "output.response", { key: "short" }),
    edge("Ask", "Is it long?"),
    edge("Is it long?", "Long", "true"),
    edge("Is it long?", "Short", "false"),
  ]);
  const states = await show("get_execution_status", { executionId, waitSeconds: 1 });
  await states.shoot("run-completed");
  assert.ok(states.result.structuredContent.truncated);
  assert.match(await states.text("#summary"), /^Completed\s+4 nodes\s+3 completed\s+1 skipped$/);
  assert.equal(await states.view.locator("#notes p").count(), 0);

  const joined = await states.view.evaluate(async (given) => {
    const page = async (cursor) => contentOf(await host.callTool("get_workflow", { ...given, cursor }));
    return (await readPages(contentOf(await host.callTool("get_workflow", given)), ["graph"], page)).value.graph;
  }, { workflowId });
  assert.deepEqual([joined.nodes.length, joined.edges.length, joined.nodes[0].data.config.defaultInput.words], [4, 3, words]);

  const later = await show("get_workflow", { workflowId: large.workflowId, offset: 60 });
  assert.equal(await later.text("#summary"), "100 nodes, 117 edges");

  await host.call("edit_workflow", { workflowId, operations: [{ op: "remove_node", nodeId: "Long" }] });
  const edited = await show("get_execution_status", { executionId });
  await edited.shoot("run-after-an-edit");
  assert.match(await edited.text("#notes"), /not in the graph stand alone: 1[^]*edited after this run began/);
});

test("a backend that does not say how each node fared has no state made up for it", async () => {
  const { workflowId, executionId } = small;
  const reporting = (fields) => ({ result: { content: [], structuredContent: { executionId, workflowId, ...fields } } });
  const silent = await show("get_execution_status", { executionId }, reporting({ status: "failed", error: "Step 3 broke", nodes: [{ nodeId: "steps" }] }));
  await silent.shoot("run-5-without-states");
  assert.equal((await silent.cards()).length, 5);
  assert.equal(await silent.view.locator(".node[data-state]").count(), 0);
  assert.match(await silent.text("#notes"), /does not report each node's state/);
  assert.match(await silent.text("#failure"), /^The run failed\s+Step 3 broke/);

  const nodes = (await host.call("get_execution_status", { executionId })).nodes.slice(0, 2);
  const running = await show("get_execution_status", { executionId }, reporting({ status: "running", nodes: [{ ...nodes[0], status: "success" }, { ...nodes[1], status: "running" }] }));
  await running.shoot("run-5-running");
  assert.deepEqual((await running.cards()).slice(0, 2), ["A question comes, trigger.manual, success", "About an order?, logic.condition, Running"]);
  await running.view.getByRole("button", { name: "Refresh" }).click();
  await running.view.locator(".node[data-state=failed]").waitFor();
});

test("any graph is laid out with every node apart, and with its edges going forward if it has no cycle", () => {
  const source = readFileSync(join(root, "contracts/ignitionrag/views/workflow/layout.js"), "utf8");
  const { layOut, CARD } = new Function(`${source}; return { layOut, CARD };`)();
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 300; round++) {
    const nodes = Array.from({ length: 1 + below(30) }, (_, id) => ({ id }));
    const isAcyclic = round % 2 === 0;
    const edges = Array.from({ length: below(50) }, () => ({ source: below(nodes.length), target: below(nodes.length) })).filter(({ source, target }) => !isAcyclic || source > target);
    const layout = layOut(nodes, edges, round % 4 < 2 ? { width: 300, height: 3000 } : { width: 3000, height: 300 });

    const places = layout.layers.flat();
    assert.deepEqual(places.map(({ node }) => node.id).sort((one, other) => one - other), nodes.map(({ id }) => id));
    assert.ok(layout.layers.every((layer) => layer.length > 0));
    const isOn = (place, { x, y }, reach) => Math.abs(place.x - x) < CARD.width * reach - 0.01 && Math.abs(place.y - y) < CARD.height * reach - 0.01;
    for (const place of places) {
      assert.ok(place.x > 0 && place.x < layout.width && place.y > 0 && place.y < layout.height);
      assert.equal(places.filter((other) => isOn(place, other, 1)).length, 1);
    }
    for (const { points } of layout.edges) {
      assert.ok(points.every((point) => Number.isFinite(point.x + point.y) && !places.some((place) => isOn(place, point, 0.5))));
      const axis = layout.direction === "down" ? "y" : "x";
      if (isAcyclic) assert.ok(points.every((point, index) => index === 0 || point[axis] > points[index - 1][axis]));
    }
  }
});

test("a served folder's view reaches only clients with Apps over stdio, and reloads", async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "pets.json"), JSON.stringify(description()));
  assert.equal((await run(jars.server, ["import", join(folder, "pets.json"), "--name", "pets", "--out", folder])).code, 0);
  const home = join(folder, "pets/views/pet");
  mkdirSync(home, { recursive: true });
  const manual = readFileSync(join(root, "docs/writing-tools/beyond-tools.md"), "utf8").split("## Views")[1];
  const [declaration, page] = [/```json\n([^]*?)```/, /```html\n([^]*?)```/].map((block) => block.exec(manual)[1]);
  writeFileSync(join(home, "view.json"), declaration);
  writeFileSync(join(home, "index.html"), page);

  const backend = await petsBackend();
  const env = environment({ MCP_TRANSPORT: "stdio", PETS_TOKEN: token, DATA_DIR: temporaryFolder() });
  const args = [...quickStart, "-jar", jars.server, "serve", join(folder, "pets"), "--url", backend.url];
  const era = "2025-11-25";
  const over = (capabilities) => connectOver(new eras[era].Stdio({ command: "java", args, env, stderr: "ignore" }), era, { capabilities });
  const uri = "ui://pets/pet";

  const [plain, withApps] = await Promise.all([over({}), over(APPS)]);
  assert.deepEqual(Object.keys(plain.client.getServerCapabilities()), ["tools"]);
  assert.ok(plain.tools.every((tool) => !tool._meta));
  await assert.rejects(plain.client.readResource({ uri }), { code: -32601 });
  await plain.client.close();

  assert.deepEqual(withApps.client.getServerCapabilities().extensions, APPS.extensions);
  assert.deepEqual((await withApps.client.listResources()).resources, []);
  const shown = await showCall(withApps, "get_pet", { petId: 7 });
  await shown.view.getByRole("heading", { name: shown.result.structuredContent.name, exact: true }).waitFor();

  writeFileSync(join(home, "index.html"), `${page}<p>Second version`);
  await eventually(async () => (await withApps.client.readResource({ uri })).contents[0].text.includes("Second version"), 20);
});
