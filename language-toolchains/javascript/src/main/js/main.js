// The prelude: runs once, before the snapshot. The host calls its exports, which Entry.java lists.

import { installFetch } from "./http/index.js";
import { installModules } from "./modules/index.js";
import { unavailable } from "./platform/absent.js";
import { installGlobals } from "./platform/index.js";
import { defineHidden } from "./platform/properties.js";
import { random } from "./random.js";
import { timerFunctions } from "./timers.js";

export { batch, call, check, load, start, startCell, startScript } from "./entries.js";
export { resume, trackRejection } from "./event-loop.js";
export { loadModule, resolveModule } from "./modules/import.js";

installGlobals();
installModules();
installFetch();
defineHidden(globalThis, { ...timerFunctions, input: null });
defineHidden(Math, { random });

// The interpreter lacks these, and they would quietly be undefined.
for (const name of ["lastMatch", ...Array.from("123456789", (digit) => `$${digit}`)]) {
  Object.defineProperty(RegExp, name, {
    configurable: true,
    get() {
      throw unavailable(`RegExp.${name}`, "Use the match that exec or replace gives.");
    },
  });
}

// The interpreter's own `timeOrigin` would be the moment of the build.
const { now } = performance;
defineHidden(globalThis, {
  performance: {
    now,
    get timeOrigin() {
      return Math.round(Date.now() - now());
    },
  },
});
