// Small servers on loopback, which end with the test file.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { after } from "node:test";

const servers = [];
after(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Serves `handler` at `address`, over TLS if there is a `pem`, and resolves to its origin under the name `host`. */
export async function listen(handler, { address = "127.0.0.1", host = address, pem } = {}) {
  const server = (pem ? createSecureServer(pem, handler) : createServer(handler)).listen(0, address);
  servers.push(server);
  await once(server, "listening");
  return `${pem ? "https" : "http"}://${host}:${server.address().port}`;
}

/** A handler that passes each request to whichever loopback port `port()` names at the time. */
export const forwardTo = (port) => (incoming, response) => {
  const headers = { ...incoming.headers, "x-forwarded-for": incoming.socket.remoteAddress };
  const onward = request({ host: "127.0.0.1", port: port(), method: incoming.method, path: incoming.url, headers });
  onward.on("response", (reply) => reply.on("error", () => response.destroy()).pipe(response.writeHead(reply.statusCode, reply.rawHeaders)));
  onward.on("error", () => response.destroy());
  response.on("close", () => onward.destroy());
  incoming.pipe(onward);
};
