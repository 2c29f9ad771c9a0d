// A layered layout: every edge leads to a later layer, unless it closes a cycle, and passes between the nodes on its way.

const CARD = { width: 200, height: 46 };
const MARGIN = 20;
const SWEEPS = 8;
/** Beyond this many bends in all, the longest edges go straight. */
const MAX_BENDS = 20_000;

const DIRECTIONS = {
  down: { breadth: CARD.width, depth: CARD.height, gap: 16, leap: 34, point: (across, along) => ({ x: across, y: along }) },
  right: { breadth: CARD.height, depth: CARD.width, gap: 14, leap: 64, point: (across, along) => ({ x: along, y: across }) },
};

/** The layers, in an order with few crossings. A vertex without a `node` is a bend in a long edge. */
function layered(nodes, edges) {
  const vertices = new Map(nodes.map((node) => [node.id, { node, layer: 0, before: [], after: [] }]));
  const links = edges.map((edge) => ({ edge, from: vertices.get(edge.source), to: vertices.get(edge.target) }));
  const sorted = assignLayers([...vertices.values()], links);

  const layers = [];
  const add = (vertex) => ((layers[vertex.layer] ??= []).push(vertex), vertex);
  sorted.forEach(add);
  let bends = 0;
  const span = ({ from, to }) => Math.abs(to.layer - from.layer);
  for (const link of links.toSorted((one, other) => span(one) - span(other))) {
    link.isBackward = link.to.layer < link.from.layer;
    const [top, bottom] = link.isBackward ? [link.to, link.from] : [link.from, link.to];
    link.route = [top];
    if (top !== bottom && (bends += span(link) - 1) <= MAX_BENDS) {
      for (let layer = top.layer + 1; layer <= bottom.layer; layer++) {
        const next = layer === bottom.layer ? bottom : add({ layer, before: [], after: [] });
        link.route.at(-1).after.push(next);
        next.before.push(link.route.at(-1));
        link.route.push(next);
      }
    } else {
      link.route.push(bottom);
    }
  }
  untangle(layers);
  return { layers, links };
}

/** Sets each vertex's layer by the longest path to it, and gives the vertices in that order. */
function assignLayers(vertices, links) {
  const targets = new Map(vertices.map((vertex) => [vertex, []]));
  const unmet = new Map(vertices.map((vertex) => [vertex, 0]));
  for (const { from, to } of links.filter(({ from, to }) => from !== to)) {
    targets.get(from).push(to);
    unmet.set(to, unmet.get(to) + 1);
  }
  const sources = vertices.filter((vertex) => unmet.get(vertex) === 0);
  const sorted = new Set(sources);
  const reached = new Set();
  const queue = [...sources];
  for (let next = 0; next < vertices.length; next++) {
    if (next === queue.length) {
      // Only cycles are left, and one is entered where an edge first reached it.
      queue.push(reached.values().next().value ?? vertices.find((vertex) => !sorted.has(vertex)));
      sorted.add(queue[next]);
      reached.delete(queue[next]);
    }
    for (const to of targets.get(queue[next]).filter((vertex) => !sorted.has(vertex))) {
      to.layer = Math.max(to.layer, queue[next].layer + 1);
      unmet.set(to, unmet.get(to) - 1);
      reached.add(to);
      if (unmet.get(to) === 0) {
        queue.push(to);
        sorted.add(to);
        reached.delete(to);
      }
    }
  }
  return queue;
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Visits the layers forwards and backwards in turn, each time with the side whose neighbours have just moved. */
function sweep(layers, visit) {
  for (let round = 0; round <= SWEEPS; round++) {
    const [order, side] = round % 2 ? [layers.toReversed(), "after"] : [layers, "before"];
    order.forEach((layer) => visit(layer, side));
  }
}

function untangle(layers) {
  const rank = (layer) => layer.forEach((vertex, index) => (vertex.rank = (index + 0.5) / layer.length));
  layers.forEach(rank);
  sweep(layers, (layer, side) => {
    for (const vertex of layer) vertex.pull = vertex[side].length ? mean(vertex[side].map((other) => other.rank)) : vertex.rank;
    rank(layer.sort((one, other) => one.pull - other.pull));
  });
}

/** Gives each node's centre and each edge's points, for one of the DIRECTIONS. */
function placed({ layers, links }, direction) {
  const { breadth, depth, gap, point } = DIRECTIONS[direction];
  const half = (vertex) => (vertex.node ? breadth / 2 : 0);
  const across = new Map();
  layers.forEach((layer) => pack(layer, () => 0));
  sweep(layers, (layer, side) => pack(layer, (vertex) => mean((vertex[side].length ? vertex[side] : [vertex]).map((other) => across.get(other)))));

  /** Puts a layer as near to where it is `wanted` as its order allows: vertices that would overlap move as one block. */
  function pack(layer, wanted) {
    const offsets = [];
    const blocks = [];
    layer.forEach((vertex, index) => {
      offsets.push(index ? offsets[index - 1] + half(layer[index - 1]) + gap + half(vertex) : 0);
      const block = { count: 1, sum: wanted(vertex) - offsets[index] };
      while (blocks.length && blocks.at(-1).sum / blocks.at(-1).count > block.sum / block.count) {
        const { count, sum } = blocks.pop();
        block.count += count;
        block.sum += sum;
      }
      blocks.push(block);
    });
    blocks.flatMap(({ count, sum }) => Array(count).fill(sum / count)).forEach((shift, index) => across.set(layer[index], shift + offsets[index]));
  }

  // Edges that go far sideways, or have a label, need more room between two layers.
  const leaps = layers.map(() => DIRECTIONS[direction].leap);
  for (const { route, edge } of links) {
    route.slice(1).forEach((to, index) => {
      const from = route[index];
      const sideways = Math.min(Math.abs(across.get(to) - across.get(from)) / 10, 70);
      leaps[from.layer] = Math.max(leaps[from.layer], DIRECTIONS[direction].leap + sideways + (edge.port && !index ? 18 : 0));
    });
  }
  const along = [MARGIN + depth / 2];
  leaps.forEach((leap) => along.push(along.at(-1) + depth + leap));
  const first = layers.reduce((least, layer) => Math.min(least, across.get(layer[0]) - half(layer[0])), Infinity) - MARGIN;
  const last = layers.reduce((most, layer) => Math.max(most, across.get(layer.at(-1)) + half(layer.at(-1))), -Infinity) + MARGIN;
  const at = (vertex, forward = 0, aside = 0) => point(across.get(vertex) - first + aside, along[vertex.layer] + (forward * depth) / 2);
  const size = point(last - first, along[layers.length - 1] + depth / 2 + MARGIN);

  /** Pairs of points, each the ends of a curve between two layers. An edge back to its own node goes round the side. */
  function pointsOf({ route, isBackward }) {
    const side = breadth / 2;
    if (route[0] === route[1]) {
      const past = 1 + 24 / depth;
      const corners = [[1, -16], [past, -16], [past, 8], [-past, 8], [-past, -16], [-1, -16]];
      return corners.map(([forward, aside]) => at(route[0], forward, side + aside));
    }
    const points = route.flatMap((vertex) => [-1, 1].map((end) => at(vertex, end, isBackward && vertex.node ? side / 2 : 0))).slice(1, -1);
    return isBackward ? points.reverse() : points;
  }

  return {
    direction,
    width: size.x,
    height: size.y,
    layers: layers.map((layer) => layer.filter(({ node }) => node).map((vertex) => ({ node: vertex.node, ...at(vertex) }))),
    edges: links.map((link) => ({ edge: link.edge, points: pointsOf(link) })),
  };
}

/** Lays a graph out in whichever direction shows it larger in `room`. */
function layOut(nodes, edges, room) {
  const graph = layered(nodes, edges);
  const [right, down] = [placed(graph, "right"), placed(graph, "down")];
  const scale = ({ width, height }) => Math.min(1, room.width / width, room.height / height);
  return scale(right) >= scale(down) ? right : down;
}
