// The page's sessions: one for Python, and one for JavaScript and TypeScript.

import { closeSession, NotRun, openSession } from "./api.js";
import { remembered } from "./page.js";

const ids = remembered("sessionStorage", "cloche.sessions", {});

/** Gives `run` the path of the language's session, which is opened if there is none. */
export async function inSession(tenant, language, run) {
  const name = `${tenant} ${language === "python" ? "python" : "javascript"}`;
  if (!ids.get()[name]) {
    const id = await openSession(language).catch((error) => {
      throw new NotRun(error.message);
    });
    ids.set({ ...ids.get(), [name]: id });
  }
  try {
    return await run(`v1/sessions/${ids.get()[name]}/run`);
  } catch (error) {
    if (error.status !== 404) throw error;
    ids.set({ ...ids.get(), [name]: undefined });
    throw new NotRun("The session has ended, and its variables with it. Run again for a new one.");
  }
}

export async function resetSessions() {
  const open = Object.values(ids.get()).filter(Boolean);
  ids.set({});
  // One that cannot be closed ends when it has been idle.
  await Promise.allSettled(open.map(closeSession));
}
