// The bare module, because core-js's public entry would make clones of its own Map and Set classes.
import "core-js-pure/modules/web.structured-clone.js";
import coreJs from "core-js-pure/internals/path.js";

export const { structuredClone } = coreJs;
