// A host of MCP Apps in Chromium: the Apps package's own bridge, between a sandboxed view and an official client.
import { fileURLToPath } from "node:url";
import { rolldown } from "rolldown";
import { newPage } from "./sign-in.js";

export const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

/** What the specification has a host enforce on a view that declares no origin. */
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'none'";

const bundle = await rolldown({ input: fileURLToPath(import.meta.resolve("@modelcontextprotocol/ext-apps/app-bridge")), platform: "browser", logLevel: "silent" });
const [{ code: bridgeScript }] = (await bundle.generate({ format: "iife", name: "apps", codeSplitting: false })).output;

/** Runs in the host's page. */
async function embed({ html, policy, hostContext, callsTools, args, result }) {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts" });
  frame.style.cssText = "display: block; width: 100%; height: 150px; border: 0";
  document.body.style.margin = 0;
  await window.bridge?.close();
  document.body.replaceChildren(frame);
  const bridge = new apps.AppBridge(null, { name: "charter-acceptance", version: "1" }, callsTools ? { serverTools: {} } : {}, { hostContext });
  window.bridge = bridge;
  bridge.oncalltool = (params) => callTool(params);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.onrequestdisplaymode = async ({ mode }) => {
    frame.style.minHeight = mode === "fullscreen" ? "100vh" : "";
    return { mode };
  };
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await initialized;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result);
}

const page = await newPage();
page.setDefaultTimeout(20_000);

/** The errors of the views so far, and any use of the network. */
export const trouble = [];
page.on("pageerror", (error) => trouble.push(error.stack));
page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
page.on("request", (request) => trouble.push(`loaded ${request.url()}`));

let forward;
await page.exposeFunction("callTool", (params) => forward(params));
await page.addScriptTag({ content: bridgeScript });

/** Calls a tool as a model would, and shows the result in that tool's view, in place of the last. `calls` gathers the view's own. */
export async function showCall({ client, tools }, name, args, { callsTools = true, width = 760, result, ...context } = {}) {
  const tool = tools.find((each) => each.name === name);
  const { contents } = await client.readResource({ uri: tool._meta.ui.resourceUri });
  result ??= await client.callTool({ name, arguments: args });

  const calls = [];
  forward = ({ name, arguments: given }) => {
    calls.push({ name, ...given });
    return client.callTool({ name, arguments: given });
  };
  await page.setViewportSize({ width, height: 760 });
  const hostContext = { theme: "light", displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"], toolInfo: { tool }, ...context };
  await page.evaluate(embed, { html: contents[0].text, policy: POLICY, hostContext, callsTools, args, result });
  return { page, view: await (await page.$("iframe")).contentFrame(), result, calls };
}
