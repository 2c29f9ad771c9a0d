// A backend on loopback that judges each request with Prism's validator, by the description as its owner published it.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { getHttpOperationsFromSpec } from "@stoplight/prism-http";
import { matchPath } from "@stoplight/prism-http/dist/router/matchPath.js";
import { validateInput, validateSecurity } from "@stoplight/prism-http/dist/validator/index.js";
import qs from "qs";

const METHODS = ["get", "put", "post", "delete", "patch", "head", "options", "trace"];
const ERROR = 0;

export const operationsOf = (description) =>
  Object.entries(description.paths).flatMap(([path, item]) => METHODS.filter((method) => item[method]).map((method) => ({ method, path })));

/** One operation's request, with only the components that it needs: Prism is slow over a whole description. */
function excerpt(description, { method, path }) {
  const { paths, components, definitions, parameters, responses, webhooks, "x-webhooks": hooks, ...rest } = description;
  const { responses: replies, callbacks, ...operation } = paths[path][method];
  const item = { parameters: paths[path].parameters ?? [], [method]: { ...operation, responses: {} } };
  const part = structuredClone({ ...rest, paths: { [path.split(/[#?]/)[0]]: item }, components: { securitySchemes: components?.securitySchemes } });
  const copied = new Set();
  (function follow(value) {
    if (typeof value?.$ref === "string" && !copied.has(value.$ref)) {
      if (!value.$ref.startsWith("#/")) throw new Error(`${value.$ref} is in another file.`);
      copied.add(value.$ref);
      const steps = value.$ref.split("/").slice(1).map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
      const target = structuredClone(steps.reduce((parent, step) => parent?.[step], description));
      steps.slice(0, -1).reduce((parent, step) => (parent[step] ??= {}), part)[steps.at(-1)] = target;
      follow(target);
    }
    if (value && typeof value === "object") Object.values(value).forEach(follow);
  })(part.paths);
  return part;
}

const messages = (outcome) => (outcome.left ?? []).filter((problem) => problem.severity === ERROR).map((problem) => problem.message);

/** What is wrong with one request, if anything is. */
async function problemsOf(request, description, operation) {
  const [resource] = await getHttpOperationsFromSpec(excerpt(description, operation));
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  if (request.method.toLowerCase() !== operation.method || matchPath(pathname, resource.path).right === "no-match") {
    return [`${request.method} ${pathname} is not the operation's route`];
  }
  const query = Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]).map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
  const isJson = /json\b/.test(request.headers["content-type"]);
  const body = request.body && isJson ? JSON.parse(request.body) : request.body || undefined;
  const element = { method: operation.method, url: { path: pathname, query }, headers: request.headers, body };
  return [...messages(validateSecurity({ resource, element })), ...messages(validateInput({ resource, element }))];
}

export async function startValidator(description) {
  const received = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    received.push({ method, url, headers, body: (await buffer(request)).toString() });
    response.writeHead(200, { "Content-Type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),

    /** The one request that `send` causes, and what is wrong with it as a request for `operation`. */
    async judge(operation, send) {
      received.length = 0;
      const outcome = await send();
      if (received.length !== 1) return { problems: [`${received.length} requests were sent: ${outcome}`] };
      return { request: received[0], problems: await problemsOf(received[0], description, operation) };
    },
  };
}
