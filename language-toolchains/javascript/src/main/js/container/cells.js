// A workspace's interpreter. It runs cells until it is killed, as the host's Launcher class describes.

import { closeSync, openSync, readSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { mainFile } from "../main-file.js";
import { rewriteCell } from "../translator/cell.js";
import { readJob, runJob } from "./job.js";
import { newMainModule } from "./modules.js";
import { isTypeScript, parsing, sourceOf } from "./source.js";

export function serveCells(home) {
  const cells = openSync(`${home}/cells`, "r");
  const endings = openSync(`${home}/endings`, "w");
  // Made now, they write straight to their descriptors, whatever those come to be.
  void [process.stdout, process.stderr];

  function runNext() {
    const line = Buffer.alloc(4096);
    const folder = line.toString("utf8", 0, readSync(cells, line) - 1);
    const job = readJob(folder);
    redirect(`${folder}/stdin`, `${folder}/stdout`, `${folder}/stderr`);
    const restoreEnvironment = enter(job);
    runJob(folder, job, run, (status, disconnect) => {
      disconnect();
      restoreEnvironment();
      redirect(devNull, devNull, devNull);
      writeSync(endings, `${status} ${folder}\n`);
      setImmediate(runNext);
    });
  }
  runNext();
}

/** Node has no `dup2`, but a file that is opened gets the lowest descriptor that is free. */
function redirect(...paths) {
  paths.forEach((path, descriptor) => {
    closeSync(descriptor);
    openSync(path, descriptor === 0 ? "r" : "w");
  });
}

function enter({ args, env, directory }) {
  process.argv.splice(2, Infinity, ...args);
  if (directory) process.chdir(directory);
  const before = env.map(([name]) => [name, process.env[name]]);
  Object.assign(process.env, Object.fromEntries(env));
  return () => {
    for (const [name, value] of before) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
}

async function run(job) {
  const source = sourceOf(job);
  const main = newMainModule(`${process.cwd()}/${mainFile.name}`);
  const { names, expression } = parsing(() => rewriteCell(source, isTypeScript(job), true));
  for (const name of names) {
    const value = globalThis[name];
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  const value = await main.evaluate(expression);
  const exported = main.exports?.default;
  return { source, value: typeof exported === "function" ? await exported(input) : value };
}
