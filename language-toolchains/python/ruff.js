// Lints and formats the Python sources with Ruff's WebAssembly build, which needs no Python.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import ruff from "@astral-sh/ruff-wasm-nodejs";

const workspaceFor = (version) =>
  new ruff.Workspace(
    {
      "line-length": 100,
      "target-version": version,
      lint: { select: ["E", "F", "W", "B", "UP", "SIM", "C4", "RUF"] },
    },
    ruff.PositionEncoding.Utf16,
  );
const [older, current] = ["py311", "py314"].map(workspaceFor);

/** These also run on a container's own Python. */
const LAUNCHER = /_cloche\/(?:bindings|call_sites|container\w*|errors|hints|outputs|pending|program|scientific|values)\.py$/;

function report(problem) {
  console.error(problem);
  process.exitCode = 1;
}

const folders = [
  "src",
  "../javascript/interpreter",
  "../python-data/builder",
  "../python-data/metadata-only",
  "../python-data/src",
  "../../container-fallback/src",
  "../../container-kubernetes/src",
  "../../bench/src",
  "../../server/src",
  "../../checks/clients/python",
  "../../.ci",
];
const paths = folders.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
);
paths.push("../../checks/packages/jobs.py");
for (const path of paths.filter((file) => file.endsWith(".py"))) {
  const workspace = LAUNCHER.test(path) ? older : current;
  const source = readFileSync(path, "utf8");
  const formatted = workspace.format(source);
  if (process.argv.includes("--write")) writeFileSync(path, formatted);
  else if (formatted !== source) report(`${path}: not formatted; run npm run format`);
  for (const { code, message, start_location: at } of workspace.check(formatted)) {
    report(`${path}:${at.row}: ${code} ${message}`);
  }
}
