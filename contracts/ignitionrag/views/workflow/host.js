// The view's side of MCP Apps: JSON-RPC with the window that holds it.

function connectToHost(handlers) {
  const waiting = new Map();
  let lastId = 0;
  const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const request = (method, params) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params });
    });

  const host = {
    context: {},
    callsTools: false,
    callTool: (name, args) =>
      host.callsTools ? request("tools/call", { name, arguments: args }) : Promise.reject(new Error("This client lets a view call no tools.")),
    display: async (mode) => adopt({ displayMode: (await request("ui/request-display-mode", { mode })).mode }),
  };

  function adopt(changes) {
    const { theme, styles, displayMode, containerDimensions: room } = Object.assign(host.context, changes);
    const style = document.documentElement.style;
    style.cssText = "";
    if (theme) style.colorScheme = theme;
    for (const [name, value] of Object.entries(styles?.variables ?? {})) if (value) style.setProperty(name, value);
    if (room?.maxHeight) style.setProperty("--max-height", `${room.maxHeight}px`);
    document.body.classList.toggle("fills", displayMode === "fullscreen" || room?.height !== undefined);
    handlers.context();
  }

  const notifications = new Map([
    ["ui/notifications/tool-input", (params) => handlers.input(params.arguments ?? {})],
    ["ui/notifications/tool-result", handlers.result],
    ["ui/notifications/tool-cancelled", handlers.cancelled],
    ["ui/notifications/host-context-changed", adopt],
  ]);

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result, error } = data;
    if (method === undefined) {
      if (error) waiting.get(id)?.reject(new Error(error.message));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    } else if (id === undefined) {
      notifications.get(method)?.(params ?? {});
    } else if (method === "ping" || method === "ui/resource-teardown") {
      send({ id, result: {} });
    } else {
      send({ id, error: { code: -32601, message: "Method not found" } });
    }
  });

  request("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "ignitionrag-workflow", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  }).then(({ hostCapabilities, hostContext }) => {
    host.callsTools = Boolean(hostCapabilities?.serverTools);
    adopt(hostContext);
    send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      send({ method: "ui/notifications/size-changed", params: { height: Math.ceil(document.body.getBoundingClientRect().height) } });
    }).observe(document.body);
  });
  return host;
}
