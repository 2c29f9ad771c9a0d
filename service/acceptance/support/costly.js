// What one tenant can send to cost the server most, and a backend to go with it.
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

const repeated = (item, count) => `[${`${item},`.repeat(count - 1)}${item}]`;
const rpc = (name, args, id = 1) => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;
const batch = (name, args) => `[${Array.from({ length: 50 }, (_, id) => rpc(name, args, id))}]`;
const addNode = (cases) => `{"op":"add_node","nodeType":"logic.switch","config":{"cases":${cases}}}`;
const ones = `"${repeated(1, 990_000)}"`;

export const messages = Object.fromEntries(
  Object.entries({
    quotedLists: rpc("create_agent", `{"name":"n","subAgentIds":${ones},"enabledBuiltinTools":${ones},"skillIds":${ones}}`),
    manyMistakes: rpc("create_workflow", `{"name":"n","variables":${repeated("{}", 490_000)}}`),
    quotedConfigs: rpc("edit_workflow", `{"workflowId":"workflow","operations":${repeated(addNode(`"${repeated("{}", 490_000)}"`), 6)}}`),
    largeConfig: rpc("edit_workflow", `{"workflowId":"workflow","operations":[${addNode(repeated("{}", 350_000))}]}`),
    shortWait: rpc("get_execution_status", '{"executionId":"running","waitSeconds":5}'),
    longWait: rpc("get_execution_status", '{"executionId":"running","waitSeconds":45}'),
    hugeId: `{"jsonrpc":"2.0","id":"${"x".repeat(10_000_000)}","method":"ping"}`,
    hugeResult: rpc("get_agent", '{"agentId":"huge"}'),
    longAnswers: batch("get_agent", '{"agentId":"long"}'),
    slowCalls: batch("get_agent", '{"agentId":"slow"}'),
    notification: `{"jsonrpc":"2.0","method":"notifications/x","params":{"text":"${"x".repeat(5_800_000)}","list":${repeated("{}", 300_000)}}}`,
    broken: `{"text":"${"x".repeat(5_800_000)}","list":${repeated("{}", 300_000)}`,
    ping: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
  }).map(([name, json]) => [name, Buffer.from(json)]),
);

/** An edit of a graph that holds so many empty objects. The backend takes 3 s to store it. */
export const editGraph = (objects) => rpc("add_node", `{"workflowId":"graph${objects}","nodeType":"trigger.manual"}`);
const graphOf = (objects) =>
  `{"id":"w","name":"n","graph":{"nodes":[{"id":"a","type":"t","data":{"config":{"x":${repeated("{}", objects)}}}}],"edges":[]}}`;

export const getAgent = (agentId) => Buffer.from(rpc("get_agent", JSON.stringify({ agentId })));

const replies = {
  running: Buffer.from(`{"id":"running","status":"running","output":${repeated("{}", 530_000)}}`),
  workflow: Buffer.from('{"id":"workflow","name":"n","graph":{"nodes":[],"edges":[]}}'),
  huge: Buffer.from(`{"id":"huge","name":"${"x".repeat(8_000_000)}"}`),
  long: Buffer.from(`{"id":"long","name":"${"€".repeat(39_000)}"}`),
};

/** Knows the keys `ign_<org>_<user>`, takes 3 s to refuse any of `ign_bad…`, and names other agents after their tenant. */
export function costlyBackend({ slowSeconds = 20 } = {}) {
  const seen = { badKeys: 0, slowCalls: 0 };
  async function handler(incoming, response) {
    const body = await text(incoming).catch(() => "{}");
    const id = incoming.url.split("/").at(-1);
    const after = (seconds, status, reply) => {
      const timer = setTimeout(() => response.writeHead(status).end(JSON.stringify(reply)), seconds * 1000);
      response.on("close", () => clearTimeout(timer));
    };
    if (id === "validate-key") {
      const [, organizationId, userId] = JSON.parse(body).apiKey.split("_");
      if (organizationId !== "bad") return response.end(JSON.stringify({ organizationId, userId, scopeType: "user" }));
      seen.badKeys++;
      return after(3, 401, { error: "No", code: "INVALID_API_KEY" });
    }
    if (id.startsWith("graph")) {
      return incoming.method === "GET" ? response.end(graphOf(Number(id.slice(5)))) : after(3, 200, JSON.parse(graphOf(1)));
    }
    const agent = { id, name: incoming.headers["x-mcp-organization-id"] };
    if (id !== "slow") return response.end(replies[id] ?? JSON.stringify(agent));
    seen.slowCalls++;
    return after(slowSeconds, 200, agent);
  }
  return { handler, seen };
}

/** Resolves to `{status, json, outcome}`. The outcome is "ok", a tool error's code, or else the status. */
export async function post(port, key, body, { headers, ...options } = {}) {
  const sent = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", ...headers };
  const outgoing = request({ host: "127.0.0.1", port, path: "/mcp", method: "POST", headers: sent, agent: false, ...options });
  const [reply] = await once(outgoing.end(body), "response");
  outgoing.on("error", () => {});
  const json = JSON.parse((await text(reply)) || "null");
  const outcome = json?.result?.isError ? JSON.parse(json.result.content[0].text).code : json?.result ? "ok" : reply.statusCode;
  return { status: reply.statusCode, json, outcome };
}

/** Sends all of `body` but its last `withheld` bytes, and reads nothing. Resolves to the socket once that is written. */
export async function sendAndIgnore(port, key, body, withheld = 0) {
  const socket = connect(port, "127.0.0.1").on("error", () => {}).pause();
  socket.write(`POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${key}\r\n`);
  socket.write(`MCP-Protocol-Version: 2025-11-25\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n`);
  await new Promise((written) => socket.write(body.subarray(0, body.length - withheld), written));
  return socket;
}
