// A real Nginx on loopback.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, start, temporaryFolder } from "./processes.js";
import { certificate } from "./tls.js";

/** `http` is the contents of the http block. */
export function startNginx(http, folder = temporaryFolder()) {
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder}/${kind};`);
  const main = `daemon off; master_process off; pid ${folder}/pid; error_log stderr notice; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${scratch.join(" ")} ${http} }`);
  return start("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { ready: /nginx\/\d/ });
}

/** The configuration in service/deploy, with only its port, folders and upstream addresses changed. */
export async function startShippedNginx({ port, blue, green }) {
  const folder = temporaryFolder();
  cpSync(join(root, "service/deploy/nginx"), folder, { recursive: true, filter: (path) => !/\/(tls|live\/\d)$/.test(path) });
  mkdirSync(join(folder, "tls"));
  cpSync(certificate.cert, join(folder, "tls/fullchain.pem"));
  cpSync(certificate.key, join(folder, "tls/privkey.pem"));
  for (const file of ["charter.conf", "upstreams.conf"].map((name) => join(folder, name))) {
    const local = readFileSync(file, "utf8")
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replaceAll(/\/etc\/nginx\/charter|\/var\/log\/nginx/g, folder)
      .replaceAll("172.30.80.11:3002", `127.0.0.1:${blue}`)
      .replaceAll("172.30.80.12:3002", `127.0.0.1:${green}`);
    writeFileSync(file, local);
  }
  await startNginx(`include ${folder}/charter.conf;`, folder);
  return { folder, accessLog: () => readFileSync(join(folder, "access.log"), "utf8") };
}
