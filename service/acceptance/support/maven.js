// Maven, kept apart from whatever of Charter's is in the user's local repository.
import { mkdirSync, readFileSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { root, temporaryFolder } from "./processes.js";

export const version = readFileSync(join(root, "pom.xml"), "utf8").match(/<version>(.+?)</)[1];

/** Shares the user's Maven downloads, but neither sees nor leaves an artifact of Charter's. */
export function repositoryWithoutCharter() {
  const [real, own] = [join(homedir(), ".m2/repository"), temporaryFolder()];
  for (const [folder, except] of [[".", "dev"], ["dev", "chartermcp"]]) {
    [real, own].forEach((repository) => mkdirSync(join(repository, folder), { recursive: true }));
    for (const name of readdirSync(join(real, folder)).filter((name) => name !== except)) {
      symlinkSync(join(real, folder, name), join(own, folder, name));
    }
  }
  return own;
}
