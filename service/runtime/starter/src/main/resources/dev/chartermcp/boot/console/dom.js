// The only way that content reaches the document: as elements and text, never as markup.

/** `element("a.badge", {href}, ...children)`. Names with a dash are attributes, and the others properties. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.includes("-")) node.setAttribute(name, value);
      else node[name] = value;
    }
  }
  return fill(node, children);
}

/** Replaces what a node holds. Lists are flattened, and absent children left out. */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export const byId = (id) => document.getElementById(id);

export const markCurrent = (link, current) => (current ? link.setAttribute("aria-current", "page") : link.removeAttribute("aria-current"));

export const copyable = (text) => element("div.copyable", element("pre", text), element("button", { type: "button" }, "Copy"));

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function size(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
