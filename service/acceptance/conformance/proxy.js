// The suite sends no credentials. This adds one, and leaves every other header as it is, Host and Origin included.
import { once } from "node:events";
import { createServer, request } from "node:http";

export async function startProxy(port, key) {
  const server = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${key}` };
    const forwarded = request({ host: "127.0.0.1", port, method: incoming.method, path: incoming.url, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    forwarded.on("error", () => outgoing.destroy());
    outgoing.on("close", () => outgoing.writableFinished || forwarded.destroy());
    incoming.pipe(forwarded);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://localhost:${server.address().port}`;
}
