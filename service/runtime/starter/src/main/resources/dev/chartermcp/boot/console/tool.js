// One tool, or the catalogue's own words while none is chosen.
import { callCard } from "./call.js";
import { counted, element, size } from "./dom.js";
import { coloured, pretty } from "./json.js";

export const back = (href) => element("a.back", { href }, "← All tools");

export function toolView(catalogue, tool) {
  const effect = tool.readOnly ? ["good", "read-only"] : tool.destructive ? ["bad", "destructive"] : ["warn", "writes"];
  const definition = element("details.card", element("summary", "As the model sees it ", element("span.badge", size(tool.bytes))));
  definition.addEventListener("toggle", () => definition.append(coloured(pretty(tool.listing))), { once: true });
  return [
    element("h1.name", tool.name),
    element("div.row", element(`span.badge.${effect[0]}`, effect[1]), element("span.badge", tool.toolset), tool.operation && element("code", tool.operation)),
    element("p.prose", tool.description),
    definition,
    callCard(catalogue, tool),
  ];
}

export function overview({ title, instructions, tools, searched }) {
  const bytes = tools.reduce((sum, tool) => sum + tool.bytes, 0);
  const cost = searched ? "which a model finds with search_tools and reads as it needs them" : `which take ${size(bytes)} of a model's context`;
  return [
    element("h1", title),
    element("p.soft", `${counted(tools.length, "tool")}, ${cost}. Choose one to read it and call it.`),
    instructions && element("section.card.stack", element("h2", "What the model is told first"), element("p.prose", instructions)),
  ];
}
