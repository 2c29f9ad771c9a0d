// The backend of the conformance catalogue; its contract is service/catalogues/conformance/contracts.
import { once } from "node:events";
import { createServer } from "node:http";

export async function startBackend() {
  const jobs = [];
  const job = (id) => jobs[id] && { jobId: String(id), status: jobs[id].status };
  const end = (id, status) => jobs[id]?.status === "running" && (jobs[id].status = status);
  const routes = {
    "GET records": (id) => ({ id }),
    "GET words": () => ({ words: ["paris", "park", "party"].map((word) => ({ word })) }),
    "GET jobs": job,
    "DELETE jobs": (id) => (end(id, "cancelled"), job(id)),
    "POST jobs": (_, query) => {
      const id = jobs.push({ status: "running" }) - 1;
      setTimeout(end, 1000 * query.get("seconds"), id, "completed").unref();
      return job(id);
    },
  };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    const [, kind, id] = pathname.split("/");
    const found = routes[`${request.method} ${kind}`]?.(id, searchParams);
    response.writeHead(found ? 200 : 404, { "Content-Type": "application/json" });
    response.end(JSON.stringify(found ?? { error: "There is no such thing", code: "NOT_FOUND" }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
