// The official TypeScript clients of both eras, behind one small interface.
import assert from "node:assert/strict";
import { after } from "node:test";
import * as current from "@modelcontextprotocol/client";
import * as currentStdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { environment, quickStart } from "./processes.js";

const info = { name: "charter-acceptance", version: "1" };

export const eras = {
  "2025-11-25": { client: (options) => new Client(info, options), Http: StreamableHTTPClientTransport, Stdio: StdioClientTransport },
  "2026-07-28": {
    client: (options) => new current.Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } }, ...options }),
    Http: current.StreamableHTTPClientTransport,
    Stdio: currentStdio.StdioClientTransport,
  },
};

const open = [];
after(() => Promise.all(open.map((client) => client.close())));

export function connect(url, key, era = "2025-11-25") {
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  return connectOver(new eras[era].Http(new URL(url), { requestInit }), era);
}

/** Starts a jar as a desktop client would. Closing the client ends it. */
export function connectOverStdio(jar, settings, era = "2025-11-25") {
  const env = environment({ MCP_TRANSPORT: "stdio", ...settings });
  return connectOver(new eras[era].Stdio({ command: "java", args: [...quickStart, "-jar", jar], env, stderr: "ignore" }), era);
}

export async function connectOver(transport, era = "2025-11-25", options = {}) {
  const client = eras[era].client(options);
  open.push(client);
  await client.connect(transport);
  // Listing makes the client check every later result against the tool's output schema.
  const { tools } = await client.listTools();
  return {
    client,
    tools,

    /** The structured result of a call that must succeed. */
    async call(name, args = {}) {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, `${name}: ${result.content[0]?.text}`);
      return result.structuredContent;
    },

    /** The `{code, error, hint}` of a call that must fail. */
    async failure(name, args = {}) {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(result.isError, `${name} succeeded: ${result.content[0]?.text}`);
      const { requestId, ...failure } = JSON.parse(result.content[0].text);
      assert.ok(requestId);
      return failure;
    },
  };
}
