import { forwarded } from "../lazy.js";

const { now } = globalThis.performance;

/** The interpreter's own `timeOrigin` would be the moment of the build. */
export const performance = {
  now,
  get timeOrigin() {
    return Math.round(Date.now() - now());
  },
  ...forwarded(
    "perf-hooks",
    "clearMarks clearMeasures getEntries getEntriesByName getEntriesByType mark measure timerify",
  ),
};
