// The prelude: runs once, before the snapshot. The host calls its exports, which Entry.java lists.

import { installModules } from "./modules/index.js";
import { installGlobals } from "./platform/index.js";
import { defineHidden } from "./platform/properties.js";
import { random } from "./random.js";
import { timerFunctions } from "./timers.js";

export { resume, start, trackRejection } from "./event-loop.js";
export { loadModule, resolveModule } from "./modules/import.js";

installGlobals();
installModules();
defineHidden(globalThis, { ...timerFunctions, input: null });
defineHidden(Math, { random });

// The engine's own `timeOrigin` would be the moment of the build.
const { now } = performance;
defineHidden(globalThis, {
  performance: {
    now,
    get timeOrigin() {
      return Math.round(Date.now() - now());
    },
  },
});
