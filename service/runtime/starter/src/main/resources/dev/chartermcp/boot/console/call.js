// The card from which a tool is called.
import { post } from "./api.js";
import { element, fill } from "./dom.js";
import { fields, wholeJson } from "./fields.js";
import { failure, outcome } from "./outcome.js";

/** What was typed for each tool and what came of it, which outlive a reload of the catalogue. */
const drafts = new Map();

export function callCard(catalogue, tool) {
  const id = `${catalogue}/${tool.name}`;
  if (!drafts.has(id)) drafts.set(id, { values: new Map(), asJson: false, running: false, answer: element("div.outcome") });
  const draft = drafts.get(id);

  const inputs = element("div.stack");
  const views = ["Form", "JSON"].map((label) =>
    element("button", { type: "button", onclick: () => form.reportValidity() && render(label === "JSON") }, label),
  );
  const examples = tool.examples.map((example, index) => {
    const onclick = () => {
      draft.values = new Map(Object.entries(example.arguments));
      render(draft.asJson);
      draft.button.focus({ preventScroll: true });
    };
    return element("button.example", { type: "button", title: example.description, onclick }, `Use example${tool.examples.length > 1 ? ` ${index + 1}` : ""}`);
  });
  draft.button = element(tool.destructive ? "button.primary.bad" : "button.primary");
  const form = element(
    "form.card.stack",
    { onsubmit, onkeydown },
    element("div.row", element("h2", "Arguments"), examples, element("div.switch", views)),
    inputs,
    element("div.row.submit", draft.button, element("span.soft.shortcut", "Ctrl+Enter"), !tool.readOnly && element("span.soft.warn", "This changes real data.")),
  );

  function render(asJson) {
    draft.asJson = asJson;
    views.forEach((view, index) => view.setAttribute("aria-pressed", asJson === (index === 1)));
    fill(inputs, asJson ? wholeJson(draft.values) : fields(tool.listing.inputSchema, draft.values, tool.secretArguments));
  }

  function showRunning(running) {
    draft.running = running;
    draft.button.textContent = running ? "Calling…" : "Call";
    draft.button.setAttribute("aria-disabled", running);
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (draft.running || (tool.destructive && !(await confirmed(tool)))) return;
    showRunning(true);
    const call = { arguments: Object.fromEntries(draft.values), confirmed: tool.destructive };
    fill(draft.answer, await post(["catalogues", catalogue, "tools", tool.name], call).then(outcome, failure));
    showRunning(false);
    draft.answer.scrollIntoView({ block: "nearest" });
  }

  render(draft.asJson);
  showRunning(draft.running);
  return [form, draft.answer];
}

function confirmed(tool) {
  const dialog = element(
    "dialog",
    { "aria-label": "Confirm a destructive call" },
    element(
      "form.stack",
      { method: "dialog" },
      element("h2", "Call ", element("code", tool.name), "?"),
      element("p", "This tool is destructive. It runs against the backend's real data, and may not be reversible."),
      element("div.row", element("button", { autofocus: true }, "Cancel"), element("button.primary.bad", { value: "yes" }, "Call anyway")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
