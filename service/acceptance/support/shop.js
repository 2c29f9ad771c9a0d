// A catalogue for "serve" with one tool for everyone, and one whose toolset requires a role.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./processes.js";
import { listen } from "./servers.js";

/** Resolves to the arguments that serve it. `get_ledger` needs the value `accountant` in `claim`. `answer` gives the backend's JSON for a request. */
export async function shopRequiring(claim, answer = () => ({})) {
  const folder = join(temporaryFolder(), "shop");
  const write = (file, json) => writeFileSync(join(folder, file), JSON.stringify(json));
  const tools = { get_prices: "public", get_ledger: "accounts" };
  const responses = { 200: { description: "It", content: { "application/json": { schema: { type: "object" } } } } };

  mkdirSync(join(folder, "tools"), { recursive: true });
  write("catalogue.yaml", {
    name: "shop",
    title: "Shop",
    version: "1.0.0",
    instructions: "Prices and accounts.",
    backend: { credentials: { required: false } },
    toolsets: [
      { name: "public", description: "For everyone" },
      { name: "accounts", description: "The books", requires: { [claim]: "accountant" } },
    ],
  });
  const paths = Object.keys(tools).map((name) => [`/${name}`, { get: { operationId: name, responses } }]);
  write("backend.openapi.yaml", { openapi: "3.1.0", paths: Object.fromEntries(paths) });
  for (const [name, toolset] of Object.entries(tools)) {
    write(`tools/${name}.json`, {
      name,
      title: name,
      description: "Reads it.",
      toolset,
      annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
      backend: { operationId: name },
      inputSchema: { type: "object" },
      outputSchema: { type: "object" },
      examples: [{ description: "All of it", arguments: {} }],
    });
  }
  const backend = await listen(async (request, response) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(await answer(request))));
  return ["serve", folder, "--url", backend];
}

export const toolNames = async ({ client }) => (await client.listTools()).tools.map((tool) => tool.name);
