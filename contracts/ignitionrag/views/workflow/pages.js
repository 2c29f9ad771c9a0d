// Reads a tool's result, and puts a large one together from its pages.

/** Each page counts against the user's rate limit. */
const MAX_PAGES = 25;

/** A result's JSON. A tool error is thrown. */
function contentOf(result) {
  const text = result.content?.[0]?.text;
  let json = result.structuredContent;
  try {
    json ??= JSON.parse(text);
  } catch {
    throw new Error(text ?? "The result is empty.");
  }
  if (result.isError) throw Object.assign(new Error(json.error ?? text), { code: json.code, hint: json.hint });
  return json;
}

/** Goes on from `first` until the fields that are `needed` are whole. If they cannot be, `gap` says why. */
async function readPages(first, needed, pageAt) {
  let { truncated: notice, ...value } = first;
  let text = notice?.json;
  // The notice names no more than ten fields.
  const lacksSome = ({ fields }) => text !== undefined || !fields || fields.length >= 10 || fields.some((field) => needed.includes(field));
  try {
    for (let count = 1; notice?.cursor && lacksSome(notice); count++) {
      if (count === MAX_PAGES) throw new Error(`It has more than ${MAX_PAGES} pages.`);
      const { truncated: next, ...page } = await pageAt(notice.cursor);
      if (text === undefined) value = continued(value, page, stepsOf(notice.at));
      else text += next?.json ?? "";
      notice = next;
    }
    return { value: text === undefined ? value : JSON.parse(text) };
  } catch (error) {
    return { value, gap: error.message };
  }
}

const stepsOf = (pointer) => pointer.split("/").slice(1).map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

function continued(before, after, [step, ...rest]) {
  if (typeof before === "string") return before + after;
  if (Array.isArray(before)) {
    return step === undefined ? before.concat(after) : [...before.slice(0, -1), continued(before.at(-1), after[0], rest), ...after.slice(1)];
  }
  const fields = new Map(Object.entries(before));
  for (const [name, value] of Object.entries(after)) {
    fields.set(name, name === step ? continued(fields.get(name), value, rest) : fuller(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}

function fuller(before, after) {
  if (before === undefined || before === "" || (Array.isArray(before) && before.length === 0)) return after;
  return before?.constructor === Object ? continued(before, after, []) : before;
}
