// The list of tools and its search. Rows are made once for each version of a catalogue.
import { byId, counted, element, fill, markCurrent, size } from "./dom.js";

const search = byId("search");
const list = byId("list");
let entries = [];

const spaced = (text) => text.toLowerCase().replace(/[_-]/g, " ");

export function showTools(tools, linkTo) {
  const focused = entries.find(({ row }) => row === document.activeElement)?.tool.name;
  entries = tools.map((tool) => ({
    tool,
    name: spaced(tool.name),
    text: spaced([tool.name, tool.title, tool.toolset, tool.operation, tool.description].join(" ")),
    row: element(
      "a",
      { href: linkTo(tool.name), tabIndex: -1 },
      element("code", tool.name),
      element("small", size(tool.bytes)),
      element("span", tool.description.slice(0, 120)),
      !tool.readOnly && element(tool.destructive ? "small.bad" : "small", tool.destructive ? "destructive" : "writes"),
    ),
  }));
  filter();
  entries.find(({ tool }) => tool.name === focused)?.row.focus();
}

export function markChosen(name) {
  for (const { tool, row } of entries) markCurrent(row, tool.name === name);
}

/** Every word must be somewhere. Those found in the name come first. */
function filter() {
  const query = spaced(search.value).trim();
  const words = query.split(/\s+/);
  const rank = ({ name }) => (name === query) + words.filter((word) => name.includes(word)).length;
  const found = entries.filter(({ text }) => words.every((word) => text.includes(word))).sort((a, b) => rank(b) - rank(a));
  // The list is one stop for the Tab key, and the arrows move within it.
  found.forEach(({ row }, index) => (row.tabIndex = index === 0 ? 0 : -1));
  fill(list, found.map(({ row }) => row));
  const bytes = found.reduce((sum, { tool }) => sum + tool.bytes, 0);
  byId("found").textContent = `${query ? `${found.length} of ` : ""}${counted(entries.length, "tool")} · ${size(bytes)}`;
}

search.addEventListener("input", () => {
  filter();
  list.scrollTop = 0;
});

search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") list.firstElementChild?.click();
  else if (event.key === "ArrowDown") list.firstElementChild?.focus();
  else return;
  event.preventDefault();
});

list.addEventListener("keydown", (event) => {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling ?? search }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  search.focus();
  search.select();
});
