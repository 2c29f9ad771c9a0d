// What a call gave: the result, and beside it each exchange with the backend.
import { counted, element, size } from "./dom.js";
import { block, coloured, pretty } from "./json.js";

const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

const card = (title, facts, ...content) =>
  element("section.card.stack", { "aria-label": title }, element("div.row", { role: "status" }, element("h2", title), facts), content);

export const failure = (error) =>
  card("Result", element("span.badge.bad", "No result"), element("p", error instanceof TypeError ? "The server did not answer. The call may have run." : error.message));

export function outcome({ response, bytes, millis, exchanges, unrecorded }) {
  const { result, error } = response;
  const verdict = result && !result.isError ? element("span.badge.good", "OK") : element("span.badge.bad", error ? "Refused" : "Tool error");
  return [
    card("Result", [element("span.soft", `${size(bytes)} · ${millis} ms`), verdict], error ? coloured(pretty(error)) : result.content.map(content)),
    card(
      "Backend",
      element("span.soft", counted(exchanges.length + unrecorded, "request")),
      exchanges.length ? exchanges.map(exchange) : element("p.soft", "Nothing was sent to the backend."),
      unrecorded > 0 && element("p.soft", `The last ${unrecorded} are not shown.`),
    ),
  ];
}

function content(part) {
  if (part.type === "text") return block(part.text);
  if (part.type === "image" && PICTURE.test(part.mimeType)) {
    return element("img", { src: `data:${part.mimeType};base64,${part.data}`, alt: "The image in the result" });
  }
  return coloured(pretty(part));
}

const exchange = ({ request, reply, failure, millis }) =>
  element(
    "div.exchange.stack",
    element("p.soft", "Request"),
    message(request),
    element("p.soft", `Reply, after ${millis} ms`),
    reply && message(reply),
    failure && element("p.bad", failure),
  );

const message = ({ line, headers, body, remark }) => [
  element("pre", element("strong", line), headers.map(({ name, value }) => ["\n", element("span.key", name), `: ${value}`])),
  body && block(body),
  remark && element("p.soft", remark),
];
