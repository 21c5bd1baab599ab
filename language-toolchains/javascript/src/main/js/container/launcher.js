// Runs a job on a container's own Node, as the host's Launcher class describes.

import { mainFile } from "../main-file.js";
import { rewriteProgram } from "../translator/rewrite.js";
import { parseProgram } from "../translator/syntax.js";
import { serveCells } from "./cells.js";
import { fetchThroughProxy } from "./fetch.js";
import { readJob, runJob } from "./job.js";
import { newMainModule } from "./modules.js";
import { parsing, sourceOf } from "./source.js";

export function launch() {
  const folder = process.argv[1];
  const job = readJob(folder);
  process.execArgv = [];
  if (process.env.HTTP_PROXY) globalThis.fetch = fetchThroughProxy;
  if (job.isCell) return serveCells(folder);
  runJob(folder, job, job.scriptPath ? runScript : run, (status) => status && process.exit(status));
}

async function runScript(job) {
  const source = sourceOf(job);
  const main = newMainModule(mainFile.name);
  main.constructor._cache[main.filename] = main;
  // Its last expression must not be awaited. What follows it could mend a source that is unfinished.
  parsing(() => parseProgram(source));
  await main.evaluate(rewriteProgram(`${source}\n;0`, true).code);
  return { source };
}

async function run(job) {
  const source = sourceOf(job);
  const main = newMainModule(`${process.cwd()}/${mainFile.name}`);
  const value = await main.evaluate(parsing(() => rewriteProgram(source, true).code));

  const exported =
    main.exports?.default ?? (typeof main.exports === "function" ? main.exports : undefined);
  if (typeof exported !== "function") return { source, value: exported ?? value };
  // A script that has done its work, and exports its function for tests, must not run twice.
  const hasRun = exported === main.exports && (hasPrinted() || source.includes("require.main"));
  const isClass = /^class\b/.test(Function.prototype.toString.call(exported));
  return { source, value: hasRun || isClass ? undefined : await exported(input) };
}

const hasPrinted = () => process.stdout.bytesWritten + process.stderr.bytesWritten > 0;
