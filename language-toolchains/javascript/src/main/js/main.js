// The prelude: runs once, before the snapshot. The host calls its exports, which Entry.java lists.

import { installFetch } from "./http/index.js";
import { surroundPartsWith } from "./lazy.js";
import { builtins } from "./modules/builtins.js";
import { installModules } from "./modules/index.js";
import { installGlobals } from "./platform/index.js";
import { defineHidden } from "./platform/properties.js";
import { random } from "./random.js";
import { shared } from "./shared.js";
import { timerFunctions } from "./timers.js";

export { batch, call, check, load, start, startCell, startScript } from "./entries.js";
export { resume, trackRejection } from "./event-loop.js";
export { loadModule, resolveModule } from "./modules/import.js";

installGlobals();
installModules();
installFetch();
defineHidden(globalThis, { ...timerFunctions, input: null });
defineHidden(Math, { random });

// A program may replace any global, so parts get them as they are now.
const globals = { __proto__: null };
for (const name of Object.getOwnPropertyNames(globalThis)) {
  globals[name] = Object.getOwnPropertyDescriptor(globalThis, name).value;
}
surroundPartsWith({ globals, require: (id) => shared[id] ?? builtins.get(id) });
