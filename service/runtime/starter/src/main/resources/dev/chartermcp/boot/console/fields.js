// A form for a tool's arguments. A control changes only its own entry of `values`, and an empty one removes it.
import { counted, element } from "./dom.js";
import { isNumber, isObject, parse, pretty } from "./json.js";

/** A longer form folds away the optional arguments that have no value. */
const MAX_UNFOLDED = 6;

let lastId = 0;

/** One field for each argument, the required ones first, and one for each value that the schema does not name. */
export function fields(schema, values, secrets) {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const required = schema.required ?? [];
  const names = [...new Set([...required, ...properties.keys(), ...values.keys()])];
  if (names.length === 0) return element("p.soft", "This tool takes no arguments.");
  const field = (name) => {
    const property = properties.get(name) ?? {};
    const set = (value) => (value === undefined ? values.delete(name) : values.set(name, value));
    const control = controlFor(property, values.get(name), set, secrets.includes(name));
    control.id = `field-${++lastId}`;
    control.setAttribute("aria-required", required.includes(name));
    control.setAttribute("aria-describedby", `${control.id}-about`);
    const kind = [typesOf(property).join(" or ") || "JSON", property.format, required.includes(name) && "required"];
    return element(
      "div.field",
      element("label", { htmlFor: control.id }, element("code", name), " ", element("small", kind.filter(Boolean).join(" · "))),
      control,
      element("p.soft", { id: `${control.id}-about` }, property.description),
    );
  };
  const folded = names.length > MAX_UNFOLDED ? names.filter((name) => !required.includes(name) && !values.has(name)) : [];
  const more = element("details.optional", element("summary", counted(folded.length, "optional argument")), element("div.stack", folded.map(field)));
  more.addEventListener("invalid", () => (more.open = true), { capture: true });
  return [names.filter((name) => !folded.includes(name)).map(field), folded.length > 0 && more];
}

/** All the arguments as one text. */
export function wholeJson(values) {
  const control = json(Object.fromEntries(values), (value = {}) => {
    if (!isObject(value)) throw new Error("The arguments must be an object.");
    values.clear();
    Object.entries(value).forEach(([name, each]) => values.set(name, each));
  });
  control.classList.add("whole");
  control.setAttribute("aria-label", "Arguments as JSON");
  return control;
}

const typesOf = (property) => [property.type ?? []].flat().filter((type) => type !== "null");

/** A value that its plain control could not show, such as a null or an empty string, is shown as JSON. */
function controlFor(property, value, set, secret) {
  const type = typesOf(property).join();
  const absent = value === undefined;
  const choices = property.enum ?? (type === "boolean" ? [true, false] : null);
  if (choices && (absent || choices.map(pretty).includes(pretty(value)))) return choice(choices, value, set);
  const placeholder = property.default === undefined ? "" : `Default: ${JSON.stringify(property.default)}`;
  if (type === "string" && (absent || (typeof value === "string" && value))) return text(value, set, placeholder, secret);
  if ((type === "integer" || type === "number") && (absent || isNumber(value))) return number(value, set, placeholder);
  return Object.assign(json(value, set), { placeholder: placeholder || ({ array: "[ … ]", object: "{ … }" }[type] ?? "JSON") });
}

function choice(choices, value, set) {
  const options = choices.map((each) => element("option", { selected: pretty(each) === pretty(value) }, typeof each === "string" && each ? each : pretty(each)));
  return element("select", { onchange: ({ target }) => set(choices[target.selectedIndex - 1]) }, element("option"), options);
}

function text(value = "", set, placeholder, secret) {
  const shared = { value, placeholder, spellcheck: false, autocapitalize: "off", oninput: ({ target }) => set(target.value || undefined) };
  if (secret) return element("input", { ...shared, type: "password", autocomplete: "off" });
  // One line that can grow, since an input would drop the line breaks of a pasted text.
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  return element("textarea", { ...shared, rows: 1, onkeydown });
}

function number(value, set, placeholder) {
  const oninput = parsing((parsed) => {
    if (parsed !== undefined && !isNumber(parsed)) throw new Error();
    set(parsed);
  }, "Enter a number.");
  return element("input", { value: pretty(value) ?? "", placeholder, autocomplete: "off", oninput });
}

const json = (value, set) => element("textarea.json", { value: pretty(value) ?? "", spellcheck: false, oninput: parsing(set) });

/** A control whose text cannot be read keeps the form from being sent. */
const parsing = (set, complaint) => ({ target }) => {
  try {
    set(target.value.trim() ? parse(target.value) : undefined);
    target.setCustomValidity("");
  } catch (error) {
    target.setCustomValidity(complaint ?? error.message);
  }
};
