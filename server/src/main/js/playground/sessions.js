// The page's sessions. Each tenant has one for Python, and one for JavaScript and TypeScript.

import { closeSession, NotRun, openSession } from "./api.js";
import { remembered } from "./page.js";

const FAMILIES = ["python", "javascript"];
const IDLE_TIMEOUT_MS = 60 * 60_000;
const BUSY_TRIES = 10;
const BUSY_PAUSE_MS = 200;

const ids = remembered("sessionStorage", "cloche.sessions", {});

const forget = (name) => ids.set({ ...ids.get(), [name]: undefined });

async function open(tenant, language) {
  const maxLifetimeMs = tenant?.maxLifetimeMs;
  const idleTimeoutMs = maxLifetimeMs && Math.min(IDLE_TIMEOUT_MS, maxLifetimeMs);
  try {
    return await openSession({ language, maxLifetimeMs, idleTimeoutMs });
  } catch (error) {
    throw new NotRun(error.message);
  }
}

/** A call that has just been stopped keeps its session busy for a moment. */
async function onceFree(run) {
  for (let tries = 1; ; tries++) {
    try {
      return await run();
    } catch (error) {
      if (error.status !== 409 || tries === BUSY_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
    }
  }
}

/** Gives `run` the path of the language's session, which is opened if there is none. */
export async function inSession(tenant, language, run) {
  const name = `${tenant?.name} ${language === "python" ? "python" : "javascript"}`;
  const id = ids.get()[name] ?? (await open(tenant, language));
  ids.set({ ...ids.get(), [name]: id });
  try {
    return await onceFree(() => run(`v1/sessions/${id}/run`));
  } catch (error) {
    if (error.status !== 404) throw error;
    forget(name);
    throw new NotRun("The session has ended, and its variables with it. Run again for a new one.");
  }
}

export async function resetSessions(tenant) {
  const names = FAMILIES.map((family) => `${tenant?.name} ${family}`);
  const open = names.map((name) => ids.get()[name]).filter(Boolean);
  names.forEach(forget);
  // One that cannot be closed ends when it has been idle.
  await Promise.allSettled(open.map(closeSession));
}
