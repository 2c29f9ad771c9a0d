// What lint says of the source, and what of it is not served.
import { counted, element } from "./dom.js";

const entries = (title, about, items, entry) =>
  items.length > 0 && [element("h2", title), element("p.soft", about), element("ul.entries", { "aria-label": title }, items.map((item) => element("li", entry(item))))];

export function findingsView(report) {
  if (!report) {
    return [element("h1", "Findings"), element("p", "These catalogues passed lint when they were built. With ", element("code", "serve"), ", findings appear here as you save files.")];
  }
  const { problems, omissions, notes } = report;
  return [
    element("h1", "Findings"),
    problems.length === 0 && element("p.good", "Lint finds nothing wrong. Save a file, and this page follows."),
    entries(counted(problems.length, "problem"), "Until they are mended, the last good version is served.", problems, ({ place, rule, message, hint }) => [
      element("div.row", rule && element("span.badge.bad", rule), element("code", place)),
      element("p", message),
      hint && element("p.soft", hint),
    ]),
    entries(`${omissions.length} not served`, "These operations and tools were left out.", omissions, ({ what, reason }) => [element("code", what), element("p.soft", reason)]),
    entries(counted(notes.length, "note"), "Worth a look, though nothing is held back.", notes, (note) => note),
  ];
}
