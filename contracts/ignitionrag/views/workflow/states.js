// How each state of a run or a node is shown: by a word and a sign as well as a colour.

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2";

const STATES = new Map([
  ["completed", { word: "Completed", sign: "M2.5 8.5l3.7 3.7 7.3-8" }],
  ["failed", { word: "Failed", sign: "M3.5 3.5l9 9m0-9l-9 9" }],
  ["running", { word: "Running", sign: "M4.5 2.5v11l9-5.5z" }],
  ["pending", { word: "Pending", sign: `${RING}M8 5v3l2 1.5` }],
  ["pending_approval", { word: "Awaits approval", sign: "M5.5 3v10m5-10v10" }],
  ["cancelled", { word: "Cancelled", sign: "M3.5 3.5h9v9h-9z" }],
  ["skipped", { word: "Skipped", sign: "M3 4l4 4-4 4m6-8l4 4-4 4" }],
  ["unreached", { word: "Not reached", sign: RING }],
]);

/** A backend may have states of its own, which keep its word. */
const stateOf = (state) => STATES.get(state) ?? { word: state, sign: "M8 2l6 6-6 6-6-6z" };

const stateSign = (state) => svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: stateOf(state).sign }));

const stateBadge = (state, text = stateOf(state).word) => html("span", { class: "state", "data-state": state }, stateSign(state), text);
