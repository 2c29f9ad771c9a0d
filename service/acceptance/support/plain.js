// Plain HTTP, for tests that look at statuses and headers, which the official clients hide.
import assert from "node:assert/strict";

export const bearer = (credential) => ({ Authorization: `Bearer ${credential}` });

/** A tool call's `{status, headers, text, failure}`. It throws if there is no answer within `seconds`. */
export async function callTool(url, credential, name, args = {}, { headers, seconds = 10 } = {}) {
  const reply = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...bearer(credential), ...headers },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
    redirect: "manual",
    signal: AbortSignal.timeout(seconds * 1000),
  });
  const text = await reply.text();
  const result = reply.status === 200 ? JSON.parse(text).result : undefined;
  const failure = result?.isError ? JSON.parse(result.content[0].text).code : undefined;
  return { status: reply.status, headers: reply.headers, text, failure, ok: Boolean(result) && !failure };
}

/** Puts a backend started with --pact-states into a state, and resolves to its ids and keys. */
export async function given(backend, state) {
  const headers = { "Content-Type": "application/json", ...bearer(backend.env.MCP_API_KEY) };
  const reply = await fetch(`${backend.url}/pact/states`, { method: "POST", headers, body: JSON.stringify({ state }) });
  assert.equal(reply.status, 200);
  return reply.json();
}

/** Opens the stream of a run that is still going, and resolves once an event has come, which buffering would prevent. */
export async function firstEvent(url, headers) {
  const reply = await fetch(url, { headers, signal: AbortSignal.timeout(8000) });
  assert.equal(reply.status, 200);
  for await (const chunk of reply.body.pipeThrough(new TextDecoderStream())) {
    const event = /^event: ?(\w+)/m.exec(chunk);
    if (event) return event[1];
  }
}
