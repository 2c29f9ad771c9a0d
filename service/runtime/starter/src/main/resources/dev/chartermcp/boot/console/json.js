// JSON whose numbers keep every digit: a 64-bit id must not change on its way through the console.
import { element } from "./dom.js";

const TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|-?\d[\d.eE+-]*|true|false|null/g;
const MAX_COLOURED = 60_000;

export const parse = (text) =>
  JSON.parse(text, (_, value, context) =>
    typeof value === "number" && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value,
  );

export const pretty = (value) => JSON.stringify(value, null, 2);

export const isNumber = (value) => typeof value === "number" || Boolean(JSON.isRawJSON?.(value));

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value) && !isNumber(value);

/** A block of text, indented and coloured if it is JSON. */
export function block(text) {
  try {
    return coloured(pretty(parse(text)));
  } catch {
    return element("pre", text);
  }
}

export function coloured(json) {
  if (json.length > MAX_COLOURED) return element("pre", json);
  const parts = [];
  let end = 0;
  for (const { 0: token, 1: string, 2: colon, index } of json.matchAll(TOKEN)) {
    parts.push(json.slice(end, index), element(colon ? "span.key" : string ? "span.string" : "span.literal", string ?? token));
    end = index + (string ?? token).length;
  }
  return element("pre", parts, json.slice(end));
}
