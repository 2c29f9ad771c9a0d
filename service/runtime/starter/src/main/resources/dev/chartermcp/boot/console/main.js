// Shows what the address names, #/<catalogue>/<section>/<tool>, and shows it anew when the server's state changes.
import { follow, get, Locked, takeKey } from "./api.js";
import { connectView } from "./connect.js";
import { byId, counted, element, fill, markCurrent } from "./dom.js";
import { findingsView } from "./findings.js";
import { markChosen, showTools } from "./tool-list.js";
import { back, overview, toolView } from "./tool.js";

const SECTIONS = ["tools", "findings", "connect"];

let state;
let latest = 0;
/** The catalogue whose tools are listed, as of the state that was current then. */
let listed = {};
/** What the panes were made from. Each is left alone, focus and all, by a change that does not touch it. */
let shown = {};

const linkTo = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

function route() {
  const [, name, section, tool] = location.hash.split("/");
  return {
    catalogue: state.catalogues.find((each) => each.name === name) ?? state.catalogues[0],
    section: SECTIONS.includes(section) ? section : "tools",
    tool,
  };
}

async function render() {
  if (!state) return;
  const mine = ++latest;
  const current = () => mine === latest;
  const { catalogue, section, tool } = route();
  showFrame(catalogue, section);
  try {
    if (section === "findings") {
      fill(byId("findings"), findingsView(state.report));
    } else if (section === "connect") {
      const setups = await get("catalogues", catalogue.name, "clients");
      const source = JSON.stringify(setups);
      if (current() && source !== shown.setups) fill(byId("connect"), connectView(setups));
      if (current()) shown.setups = source;
    } else {
      await showToolsSection(catalogue.name, tool, current);
    }
  } catch (error) {
    if (!current()) return;
    shown = {};
    fill(byId(section === "tools" ? "tool" : section), back(linkTo(catalogue.name, "tools")), element("p.bad", error.message));
    if (error instanceof Locked) lock();
  }
}

async function showToolsSection(catalogue, name, current) {
  byId("tools").classList.toggle("chosen", Boolean(name));
  if (listed.catalogue !== catalogue || listed.state !== state) {
    const view = await get("catalogues", catalogue);
    if (!current()) return;
    listed = { catalogue, state, view };
    showTools(view.tools, (tool) => linkTo(catalogue, "tools", tool));
  }
  markChosen(name);
  const tool = name && (await get("catalogues", catalogue, "tools", name));
  const next = { link: linkTo(catalogue, name ?? ""), source: JSON.stringify(tool ?? listed.view) };
  if (!current() || (next.link === shown.link && next.source === shown.source)) return;
  const pane = fill(byId("tool"), tool ? [back(linkTo(catalogue, "tools")), toolView(catalogue, tool)] : overview(listed.view));
  if (tool && next.link !== shown.link) {
    pane.scrollTop = 0;
    pane.focus();
  }
  Object.assign(shown, next);
}

function showFrame(catalogue, section) {
  document.title = `${catalogue.title} · Charter console`;
  const several = state.catalogues.length > 1;
  const options = state.catalogues.map(({ name, title }) => element("option", { value: name, selected: name === catalogue.name }, title));
  fill(byId("catalogue"), options).hidden = !several;
  fill(byId("title"), catalogue.title).hidden = several;
  document.querySelector("header nav").hidden = false;
  for (const each of SECTIONS) {
    byId(each).hidden = each !== section;
    byId(`to-${each}`).href = linkTo(catalogue.name, each);
    markCurrent(byId(`to-${each}`), each === section);
  }
  const { problems = [], omissions = [], notes = [] } = state.report ?? {};
  const count = problems.length || omissions.length + notes.length;
  Object.assign(byId("count"), { textContent: count, hidden: count === 0 }).classList.toggle("bad", problems.length > 0);
  const link = element("a", { href: linkTo(catalogue.name, "findings") }, counted(problems.length, "problem"));
  fill(byId("notice"), "The last change is not served: it has ", link, ".").hidden = problems.length === 0 || section === "findings";
}

function showLink(text, lost) {
  fill(byId("link"), text).classList.toggle("lost", lost);
}

function lock() {
  state = undefined;
  for (const part of document.querySelectorAll("main > section, header nav, #catalogue, #notice")) part.hidden = part.id !== "locked";
  showLink("", false);
}

byId("catalogue").addEventListener("change", ({ target }) => (location.hash = linkTo(target.value, route().section)));
// Opening the printed link in a tab that is here already changes only the fragment.
addEventListener("hashchange", () => (takeKey() ? location.reload() : render()));

takeKey();
await follow(
  (next) => {
    state = next;
    showLink("Live", false);
    render();
  },
  () => showLink("Offline", true),
);
lock();
