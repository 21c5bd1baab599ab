// Runs the program, and ties the page's parts together.

import { NotRun, run } from "./api.js";
import { currentTenant, loadGrants } from "./grants.js";
import { readJob } from "./job.js";
import { part, remembered } from "./page.js";
import { editor, openProgram, showMenu } from "./programs.js";
import { clearResult, printed, showResult, showStatus } from "./result.js";
import { inSession, resetSessions } from "./sessions.js";

const key = remembered("sessionStorage", "cloche.key", "");

/** Stops the running call, if there is one. */
let running;
let grantsLoaded;

async function call(code, stopped) {
  if (part("key").value !== key.get()) useKey();
  const job = await readJob(code).catch((error) => {
    throw new NotRun(error.message);
  });
  await grantsLoaded;
  const send = (path) => run(path, job, (stream, text) => printed.add(stream, text), stopped);
  return part("place").value === "session"
    ? inSession(currentTenant(), part("language").value, send)
    : send("v1/run");
}

function showFailure(error) {
  if (running.signal.aborted) showStatus("Stopped", "failed");
  else if (error instanceof NotRun) showStatus("Not run", "failed", error.message);
  else {
    const advice = "The program may have run, in whole or in part.";
    showStatus("Outcome unknown", "failed", `No result came. ${advice}\n${error.message}`);
  }
}

/** The buttons are never really disabled, which would take the keyboard's focus from them. */
function setRunning(call) {
  running = call;
  for (const id of ["run", "reset"]) part(id).ariaDisabled = call !== undefined;
  part("stop").ariaDisabled = call === undefined;
}

async function runProgram() {
  if (running) return;
  setRunning(new AbortController());
  clearResult("Running");
  editor.markFailure(null);
  const { code } = editor;
  const result = await call(code, running.signal).catch(showFailure);
  setRunning(undefined);
  const failedLine = result && showResult(result);
  if (editor.code === code) editor.markFailure(failedLine);
  part("status").scrollIntoView({ block: "nearest" });
}

function useKey() {
  key.set(part("key").value);
  grantsLoaded = loadGrants().then(showMenu);
}

// A short program has ended before the second click of a double click.
part("run").addEventListener("click", ({ detail: clicks }) => clicks < 2 && runProgram());
part("stop").addEventListener("click", () => running?.abort());
part("reset").addEventListener("click", async () => {
  if (running) return;
  clearResult("The session is reset");
  await resetSessions(currentTenant());
});
part("example").addEventListener("change", ({ target }) => {
  openProgram(target.value);
  if (running) running.abort();
  else clearResult("Ready");
});
part("key").addEventListener("change", useKey);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) runProgram();
});

part("key").value = key.get();
openProgram();
useKey();
