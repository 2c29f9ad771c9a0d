// Usage: node rust-verifier.js OPTIONS REPORT. It is a process of its own, since the native library prints every match.
import { writeFileSync } from "node:fs";
import { Verifier } from "@pact-foundation/pact-core";

const [options, report] = process.argv.slice(2);
writeFileSync(report, await new Verifier(JSON.parse(options)).verify().catch((failure) => failure.message));
