// The graph on its stage: which node is selected, and what the keys and buttons do.

const MAX_STAGE_HEIGHT = 440;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `onSelect` is given a node and the edges that touch it. */
function graphOn(stage, onSelect) {
  const [canvas, world, map] = ["canvas", "world", "map"].map(byId);
  const camera = cameraOn(canvas, world, map);
  let layout;
  let places;
  let selected;

  function select(place) {
    for (const { card } of places.values()) {
      card.tabIndex = card === place.card ? 0 : -1;
      card.ariaCurrent = card === place.card ? "true" : null;
    }
    const touching = layout.edges.filter(({ edge, path }) => path.classList.toggle("near", [edge.source, edge.target].includes(place.node.id)));
    selected = place;
    onSelect(place.node, touching.map(({ edge }) => edge));
  }

  function goTo(place) {
    if (!place) return;
    select(place);
    camera.reveal(place);
    place.card.focus({ preventScroll: true });
  }

  /** Across the flow, the next node of the layer. Along it, the nearest of the next layer, and one that is connected if any is. */
  function neighbour([right, down]) {
    const [along, across] = layout.direction === "down" ? [down, right] : [right, down];
    const index = layout.layers.findIndex((layer) => layer.includes(selected));
    if (across) return layout.layers[index][layout.layers[index].indexOf(selected) + across];
    const connected = new Set(layout.edges.map(({ edge }) => [edge.source, edge.target]).filter((ends) => ends.includes(selected.node.id)).flat());
    const distance = ({ node, x, y }) => Math.hypot(x - selected.x, y - selected.y) + (connected.has(node.id) ? 0 : 1e9);
    return layout.layers[index + along]?.toSorted((one, other) => distance(one) - distance(other))[0];
  }

  const zoomIn = () => camera.zoom(1.3);
  const zoomOut = () => camera.zoom(1 / 1.3);
  const keys = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: camera.fit, Home: () => goTo(layout.layers[0][0]), End: () => goTo(layout.layers.at(-1)[0]) };
  byId("zoom-in").onclick = zoomIn;
  byId("zoom-out").onclick = zoomOut;
  byId("fit").onclick = camera.fit;
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || keys[event.key])) return;
    event.preventDefault();
    if (!arrow) keys[event.key]();
    else if (event.shiftKey) camera.pan(arrow[0] * 80, arrow[1] * 80);
    else goTo(neighbour(arrow));
  };
  canvas.tabIndex = -1;

  return {
    /** Opens on the node `id`, or else on the first. */
    show(nodes, edges, id) {
      const height = document.body.classList.contains("fills") ? stage.clientHeight : MAX_STAGE_HEIGHT;
      layout = layOut(nodes, withPorts(nodes, edges), { width: stage.clientWidth || 720, height });
      stage.style.setProperty("--height", `${Math.min(MAX_STAGE_HEIGHT, layout.height + 80)}px`);
      draw(layout, world, map);
      places = new Map(layout.layers.flat().map((place) => [place.node.id, place]));
      for (const place of places.values()) {
        place.card.onclick = () => (select(place), world.classList.contains("far") && camera.visit(place));
        place.card.onfocus = () => place.card.matches(":focus-visible") && camera.reveal(place);
      }
      select(places.get(id) ?? layout.layers[0][0]);
      camera.open(layout, selected);
    },
    visit(id) {
      camera.visit(places.get(id));
      goTo(places.get(id));
    },
  };
}
