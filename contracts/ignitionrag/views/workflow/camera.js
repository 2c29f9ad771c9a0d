// Pans and zooms `world` inside `canvas`, and marks on `map` the part that is seen.

/** Below the first a graph opens on one node, not whole. Below the second its text is not shown. */
const READABLE_SCALE = 0.75;
const FAR_SCALE = 0.45;

function cameraOn(canvas, world, map) {
  let size = { width: 1, height: 1 };
  /** The point of the world that is in the middle of the canvas. */
  let centre = { x: 0, y: 0 };
  let scale = 1;

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const fittingScale = () => Math.min(1, canvas.clientWidth / size.width, canvas.clientHeight / size.height);
  const allowed = (wanted) => clamp(wanted, fittingScale(), 2);

  function look(at, wanted = scale) {
    if (!canvas.clientWidth || !canvas.clientHeight) return;
    scale = allowed(wanted);
    const [width, height] = [canvas.clientWidth / scale, canvas.clientHeight / scale];
    // It goes a little past the graph's end, so that no node must stay under the map or the buttons.
    const within = (value, seen, whole, slack) => (seen >= whole - 1 ? whole / 2 : clamp(value, seen / 2, whole - seen / 2 + slack / scale));
    centre = { x: within(at.x, width, size.width, 160), y: within(at.y, height, size.height, 130) };
    const [x, y] = [centre.x - width / 2, centre.y - height / 2];
    world.style.transform = `translate(${Math.round(-x * scale)}px, ${Math.round(-y * scale)}px) scale(${scale})`;
    world.style.setProperty("--scale", scale);
    world.classList.toggle("far", scale < FAR_SCALE);
    canvas.classList.toggle("overflows", scale > fittingScale() + 1e-6);
    if (map.lastChild) filled(map.lastChild, { x, y, width, height }, []);
  }

  const pan = (right, down) => look({ x: centre.x + right / scale, y: centre.y + down / scale });

  /** What is under `pointer` stays there. */
  function zoom(factor, pointer) {
    const box = canvas.getBoundingClientRect();
    const [right, down] = pointer ? [pointer.x - box.x - box.width / 2, pointer.y - box.y - box.height / 2] : [0, 0];
    const shift = 1 / scale - 1 / allowed(scale * factor);
    look({ x: centre.x + right * shift, y: centre.y + down * shift }, scale * factor);
  }

  const pointers = new Map();
  canvas.addEventListener("pointerdown", ({ pointerId, button, x, y }) => button === 0 && pointers.set(pointerId, { x, y }));
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("pointermove", ({ pointerId, buttons, x, y }) => {
    const last = buttons && pointers.get(pointerId);
    // A click may wobble, and must still reach its node.
    if (!last || (!canvas.hasPointerCapture(pointerId) && Math.hypot(x - last.x, y - last.y) < 4)) return;
    canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other);
    else pan(last.x - x, last.y - y);
  });

  // A plain wheel scrolls the conversation until the user has gone into the graph.
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey || event.metaKey) zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), event);
      else if (canvas.matches(".overflows:focus-within, .fills .overflows")) pan(event.deltaX, event.deltaY);
      else return;
      event.preventDefault();
    },
    { passive: false },
  );

  for (const type of ["pointerdown", "pointermove"]) {
    map.addEventListener(type, ({ buttons, x, y }) => buttons && look(new DOMPoint(x, y).matrixTransform(map.getScreenCTM().inverse())));
  }

  /** Whether the whole graph was in view is kept when the canvas changes size. */
  new ResizeObserver(() => look(centre, canvas.classList.contains("overflows") ? scale : 0)).observe(canvas);

  return {
    pan,
    zoom,
    fit: () => look(centre, 0),
    /** Shows a new world: whole if it can then be read, and otherwise around `point`. */
    open(newSize, point) {
      size = newSize;
      look(point, fittingScale() < READABLE_SCALE ? 0.9 : 0);
    },
    /** Comes close enough to read what is at `point`. */
    visit: (point) => look(point, scale < READABLE_SCALE ? 0.9 : scale),
    /** Moves only if the card at `point` is not well inside the canvas. */
    reveal(point) {
      const isOut = (offset, card, room) => (Math.abs(offset) + card / 2) * scale > room;
      const isHidden = isOut(point.x - centre.x, CARD.width, canvas.clientWidth / 2) || isOut(point.y - centre.y, CARD.height, canvas.clientHeight / 2);
      const [card, corner] = [point.card.getBoundingClientRect(), map.getBoundingClientRect()];
      if (isHidden || (corner.width && card.right > corner.left && card.bottom > corner.top)) look(point);
    },
  };
}
