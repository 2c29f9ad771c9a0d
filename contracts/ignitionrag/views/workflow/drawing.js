// The elements of a graph that has been laid out.

/** Names the port on the edges of a node that branches, where it says which way each one is. */
function withPorts(nodes, edges) {
  const ports = new Map(nodes.map(({ id }) => [id, new Set()]));
  for (const { source, sourceHandle } of edges) if (sourceHandle) ports.get(source).add(sourceHandle);
  const branching = new Set(nodes.filter(({ id, type }) => ports.get(id).size > 1 || /^logic\.(condition|switch|loop)$/.test(type)).map(({ id }) => id));
  return edges.map((edge) => ({ ...edge, port: branching.has(edge.source) ? edge.sourceHandle : undefined }));
}

/** Curves between layers and straight lines through them. The last stretch is straight, so that its arrow sits on it. */
function pathThrough(points, direction) {
  const axis = direction === "down" ? "y" : "x";
  const xy = ({ x, y }) => `${x} ${y}`;
  const steps = points.map((end, index) => {
    if (index % 2 === 0) return `${index ? "L" : "M"}${xy(end)}`;
    const from = points[index - 1];
    const to = index < points.length - 1 ? end : { ...end, [axis]: end[axis] - 9 * Math.sign(end[axis] - from[axis]) };
    const middle = { [axis]: (from[axis] + to[axis]) / 2 };
    return `C${xy({ ...from, ...middle })} ${xy({ ...to, ...middle })} ${xy(to)}L${xy(end)}`;
  });
  return steps.join("");
}

function positioned(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
  return element;
}

const cornerOf = ({ x, y }) => ({ x: x - CARD.width / 2, y: y - CARD.height / 2 });

function cardOf(place) {
  const { label, type, state } = place.node;
  const word = state && stateOf(state).word;
  // The usual states leave their room to the type. The summary says what their signs mean.
  const isSpeltOut = state && !["completed", "unreached"].includes(state);
  const card = html(
    "button",
    { class: "node", tabindex: -1, "data-state": state, title: label, "aria-label": [label, type, word].filter(Boolean).join(", ") },
    state && stateSign(state),
    html("span", { class: "label", dir: "auto" }, label),
    html("span", { class: "kind" }, isSpeltOut && html("b", {}, word), isSpeltOut && type && " · ", type),
  );
  const { x: left, y: top } = cornerOf(place);
  return positioned(card, { left, top, ...CARD });
}

/** Fills `world` and `map`, and gives each of the layout's places its `card` and each edge its `path`. */
function draw(layout, world, map) {
  const places = layout.layers.flat();
  const states = new Map(places.map(({ node }) => [node.id, node.state]));
  const ports = [];
  for (const line of layout.edges) {
    const { edge, points } = line;
    const isUntaken = [edge.source, edge.target].some((id) => ["skipped", "unreached"].includes(states.get(id)));
    line.path = svg("path", { class: isUntaken ? "edge untaken" : "edge", d: pathThrough(points, layout.direction) });
    if (edge.port) {
      const middle = { left: (points[0].x + points[1].x) / 2, top: (points[0].y + points[1].y) / 2 };
      ports.push(positioned(html("span", { class: "port", "aria-hidden": true }, edge.port), middle));
    }
  }
  const arrow = svg(
    "marker",
    { id: "arrow", markerUnits: "userSpaceOnUse", markerWidth: 8, markerHeight: 8, refX: 7, refY: 4, orient: "auto" },
    svg("path", { d: "M0 0l8 4-8 4z" }),
  );
  const lines = svg("svg", { width: layout.width, height: layout.height, "aria-hidden": true }, arrow, layout.edges.map(({ path }) => path));
  fill(world, lines, ports, places.map((place) => (place.card = cardOf(place))));

  const scale = Math.min(150 / layout.width, 124 / layout.height);
  positioned(map, { width: Math.max(32, layout.width * scale), height: Math.max(24, layout.height * scale) });
  map.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
  fill(map, places.map((place) => svg("rect", { ...cornerOf(place), ...CARD, "data-state": place.node.state })), svg("rect", { class: "seen" }));
}
