// Speaks to the server. The key stays in this tab's storage, which no other port shares, as it would a cookie.
import { parse } from "./json.js";

const RETRY_MS = 1000;

export class Locked extends Error {}

/** Takes the key out of the address, so that it is not copied or shown with it. True if there was one. */
export function takeKey() {
  const key = /^#key=([\w.~-]+)$/.exec(location.hash)?.[1];
  if (!key) return false;
  sessionStorage.setItem("key", key);
  history.replaceState(null, "", location.pathname);
  return true;
}

async function send(path, options) {
  const key = sessionStorage.getItem("key");
  if (!key) throw new Locked();
  const response = await fetch(`/_console/api/${path.map(encodeURIComponent).join("/")}`, {
    ...options,
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
  });
  if (response.status === 401) throw new Locked("The key is no longer valid. Open the link that Charter printed.");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const get = async (...path) => parse(await (await send(path)).text());

export const post = async (path, body) => parse(await (await send(path, { method: "POST", body: JSON.stringify(body) })).text());

/**
 * Gives `onState` the server's state, now and after each change, until the key is refused. A hidden tab lets go of
 * its connection, since a browser opens only six to one server.
 */
export async function follow(onState, onLost) {
  for (;;) {
    const hidden = new AbortController();
    const { signal } = hidden;
    document.addEventListener("visibilitychange", () => document.hidden && hidden.abort(), { signal });
    try {
      await readLines(await send(["state"], { signal }), (line) => onState(JSON.parse(line)));
      onLost();
    } catch (error) {
      if (error instanceof Locked) return;
      if (!signal.aborted) onLost();
    } finally {
      hidden.abort();
    }
    await new Promise((resume) =>
      document.hidden ? document.addEventListener("visibilitychange", resume, { once: true }) : setTimeout(resume, RETRY_MS),
    );
  }
}

async function readLines(response, onLine) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    lines.forEach(onLine);
  }
}
