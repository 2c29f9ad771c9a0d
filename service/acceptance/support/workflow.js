// Checks a GitHub workflow with actionlint, and runs its commands as a runner would. Its actions and conditions are not run.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import YAML from "yaml";
import { temporaryFolder } from "./processes.js";

/** `project` must be a git repository. */
export function lintWorkflows(project) {
  const bin = execFileSync(fileURLToPath(new URL("install-actionlint", import.meta.url)), { encoding: "utf8" }).trim();
  const { status, stdout, stderr } = spawnSync(join(bin, "actionlint"), ["-shellcheck", join(bin, "shellcheck")], { cwd: project, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

/** The steps that are commands. Each has `run({vars, secrets}, variablesOfTheRunner)`. */
export function stepsOf(project, file) {
  const jobs = Object.values(YAML.parse(readFileSync(join(project, file), "utf8")).jobs);
  return jobs.flatMap((job) =>
    job.steps.filter((step) => step.run).map((step) => ({
      name: step.name,
      async run(contexts, runner) {
        // As on GitHub, what is not set is empty.
        const fill = (text) => text.replace(/\$\{\{ (\w+)\.(\w+) \}\}/g, (_, context, name) => contexts[context][name] ?? "");
        const own = Object.entries({ ...job.env, ...step.env }).map(([name, value]) => [name, fill(value)]);
        const env = { ...process.env, RUNNER_TEMP: temporaryFolder(), ...runner, ...Object.fromEntries(own) };
        const { code = 0, stdout, stderr } = await promisify(execFile)("bash", ["-ec", step.run], { cwd: project, env, maxBuffer: 2 ** 26 }).catch((failure) => failure);
        return { status: code, output: stdout + stderr };
      },
    })));
}
