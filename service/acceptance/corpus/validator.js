// A backend on loopback that judges each request with Prism's validator, by the description as its owner published it.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { getHttpOperationsFromSpec } from "@stoplight/prism-http";
import { matchPath } from "@stoplight/prism-http/dist/router/matchPath.js";
import { validateInput, validateSecurity } from "@stoplight/prism-http/dist/validator/index.js";
import { validateAgainstSchema } from "@stoplight/prism-http/dist/validator/validators/utils.js";
import { ValidationContext } from "@stoplight/prism-http/dist/validator/validators/types.js";
import Ajv from "ajv/dist/core.js";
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

// Prism passes whatever it is given if it cannot compile the schema. Here that is a finding.
const uncompiled = [];
const { compile } = Ajv.default.prototype;
Ajv.default.prototype.compile = function (schema) {
  try {
    return compile.call(this, schema);
  } catch (failure) {
    uncompiled.push(`The description's schema cannot be used: ${failure.message}`);
    throw failure;
  }
};

const nested = (text) => qs.parse(text, { depth: 20, arrayLimit: 1000 });

async function partsOf(request) {
  const parts = await new Response(request.bytes, { headers: request.headers }).formData();
  const isJson = (name) => request.body.includes(`name="${name}"\r\nContent-Type: application/json`);
  const entries = [...parts].map(async ([name, part]) => [name, part.text ? await part.text() : isJson(name) ? JSON.parse(part) : part]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * Prism takes an absent deepObject for an empty one, and a JSON part for a string. So those are taken out of `resource`,
 * decoded by qs and by Node, and then held to their schemas by Prism.
 */
async function takeNested(resource, request, search) {
  const check = (value, schema, place) => (validateAgainstSchema(value, schema, true, ValidationContext.Input, place, resource.__bundled__).value ?? []).map((problem) => problem.message);
  const { query = [], body } = resource.request;
  const deep = query.filter((parameter) => parameter.style === "deepObject");
  resource.request.query = query.filter((parameter) => !deep.includes(parameter));
  const properties = Object.fromEntries(deep.map(({ name, schema }) => [name, schema]));
  const problems = check(nested(search), { properties, required: deep.filter((one) => one.required).map((one) => one.name) }, "query");

  const content = body?.contents?.find(({ mediaType }) => request.headers["content-type"]?.startsWith(mediaType));
  const isMultipart = content?.mediaType.startsWith("multipart/");
  if (content?.schema && (isMultipart || content.encodings?.some(({ style }) => style === "deepObject"))) {
    problems.push(...check(isMultipart ? await partsOf(request) : nested(request.body), content.schema, "body"));
    delete content.schema;
  }
  return problems;
}

/** What is wrong with one request, if anything is. */
async function problemsOf(request, description, operation) {
  const [resource] = await getHttpOperationsFromSpec(excerpt(description, operation));
  const { pathname, search, searchParams } = new URL(request.url, "http://127.0.0.1");
  if (request.method.toLowerCase() !== operation.method || matchPath(pathname, resource.path).right === "no-match") {
    return [`${request.method} ${pathname} is not the operation's route`];
  }
  const query = Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]).map(([name, all]) => [name, all.length > 1 ? all : all[0]]));
  const isJson = /json\b/.test(request.headers["content-type"]);
  const body = request.body && isJson ? JSON.parse(request.body) : request.body || undefined;
  const element = { method: operation.method, url: { path: pathname, query }, headers: request.headers, body };
  const problems = await takeNested(resource, request, search.slice(1));
  return [...problems, ...messages(validateSecurity({ resource, element })), ...messages(validateInput({ resource, element })), ...uncompiled.splice(0)];
}

export async function startValidator(description) {
  const received = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const bytes = await buffer(request);
    received.push({ method, url, headers, bytes, body: bytes.toString() });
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
