// Shows each result that the host sends.

let args = {};
let shown;
/** Counts results, so that a slow one cannot replace a later one. */
let latest = 0;

const graph = graphOn(byId("stage"), showDetails);
const host = connectToHost({
  input: (given) => (args = given),
  result: (result) => load(() => pictureOf(result, args, host)),
  cancelled: () => load(async () => ({ nodes: [], notes: ["The call was cancelled."] })),
  context: offerFullScreen,
});

byId("show-failure").onclick = () => graph.visit(shown.failure.node.id);
byId("refresh").onclick = () =>
  load(async () => {
    const given = { executionId: shown.executionId };
    try {
      return await pictureOf(await host.callTool("get_execution_status", given), given, host);
    } catch (error) {
      return { ...shown, stale: `This could not be refreshed. ${error.message}` };
    }
  });

async function load(read) {
  const turn = ++latest;
  document.body.ariaBusy = "true";
  const picture = await read().catch(({ message, code, hint }) => ({
    nodes: [],
    notes: hint ? [hint] : [],
    failure: { heading: "The call failed", error: message, code },
  }));
  if (turn !== latest) return;
  show((shown = picture));
  document.body.ariaBusy = "false";
}

function show({ title, status, nodes, edges, lines = [], notes, stale, failure, selected }) {
  const isDrawn = Boolean(edges && nodes.length);
  fill(byId("title"), title || "Workflow");
  fill(byId("summary"), summaryOf(status, nodes, edges));
  fill(byId("notes"), [stale, ...notes].map((note) => note && html("p", {}, note)));
  byId("refresh").hidden = !host.callsTools || !status || ["completed", "succeeded", "failed", "cancelled"].includes(status);

  byId("failure").hidden = !failure;
  byId("show-failure").hidden = !isDrawn || !failure?.node;
  if (failure) {
    const heading = failure.node ? [html("bdi", {}, failure.node.label), " failed"] : (failure.heading ?? "The run failed");
    fill(byId("failure-text"), html("strong", {}, heading), aside(failure.code), errorOf(failure));
  }

  const items = isDrawn ? [] : [...nodes.map((node) => html("li", {}, describe(node))), ...lines.map((line) => html("li", {}, line))];
  fill(byId("list"), items);
  byId("list").hidden = items.length === 0;
  byId("stage").hidden = document.querySelector("footer").hidden = !isDrawn;
  if (isDrawn) graph.show(nodes, edges, selected ?? (failure?.node ?? nodes.find(({ state }) => state === "running"))?.id);
  offerFullScreen();
}

function offerFullScreen() {
  const isFull = host.context.displayMode === "fullscreen";
  const other = isFull ? "inline" : "fullscreen";
  const button = byId("expand");
  button.hidden = (byId("stage").hidden && !isFull) || !host.context.availableDisplayModes?.includes(other);
  button.textContent = isFull ? "Leave full screen" : "Full screen";
  button.onclick = () => host.display(other).catch(() => (button.hidden = true));
}

function summaryOf(status, nodes, edges) {
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const states = Map.groupBy(nodes.filter(({ state }) => state), ({ state }) => state);
  return [
    status && filled(stateBadge(status), { class: "state overall" }, []),
    edges && html("span", {}, count(nodes.length, "node"), !status && `, ${count(edges.length, "edge")}`),
    ...[...states].slice(0, 8).map(([state, all]) => stateBadge(state, `${all.length} ${stateOf(state).word.toLowerCase()}`)),
  ];
}

const aside = (text) => text && html("code", { class: "aside" }, text);
const errorOf = ({ error }) => error && html("p", { class: "error" }, error);

function describe(node) {
  const { id, label, type, state, durationMs } = node;
  const time = durationMs < 1000 ? `${durationMs} ms` : `${(durationMs / 1000).toFixed(1)} s`;
  return [
    html("strong", {}, html("bdi", {}, label)),
    aside(type),
    aside(id !== label && id),
    state && stateBadge(state),
    Number.isFinite(durationMs) && html("span", { class: "aside" }, time),
    node !== shown.failure?.node && errorOf(node),
  ];
}

function showDetails(node, edges) {
  const labels = new Map(shown.nodes.map(({ id, label }) => [id, label]));
  const named = (word, end, own) => {
    const others = edges.filter((edge) => edge[own] === node.id);
    const names = others.flatMap((edge, index) => [index && ", ", html("bdi", {}, labels.get(edge[end])), edge.port && ` (${edge.port})`]);
    return others.length && html("span", {}, `${word}: `, names);
  };
  const links = edges.length ? [named("From", "source", "target"), named("To", "target", "source")] : "Not connected.";
  fill(byId("details"), describe(node), html("p", { class: "links" }, links));
}
