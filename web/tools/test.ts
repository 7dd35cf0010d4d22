// Runs the test files one at a time: `npm test -- [NAME...] [--test-name-pattern=...]`.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { WEB } from "../tests/support/places";

const words = process.argv.slice(2);
const flags = words.filter((word) => word.startsWith("-"));
const wanted = words.filter((word) => !word.startsWith("-"));
const all = readdirSync(join(WEB, "tests"))
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => name.replace(".test.ts", ""));

const files = (wanted.length > 0 ? wanted : all).map((name) =>
  join(WEB, "build", "tests", `${name}.test.js`),
);
const runner = ["--enable-source-maps", "--test", "--test-concurrency=1", "--test-reporter=spec"];
const run = spawnSync(process.execPath, [...runner, ...flags, ...files], { stdio: "inherit" });
process.exitCode = run.status ?? 1;
