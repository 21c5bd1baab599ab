// How a callback keeps the stores of AsyncLocalStorage. It costs nothing until a program makes one.

import { wrapReactionsWith } from "./host.js";

/** Returns a callback that runs in the context of this moment. */
export let inThisContext = (callback) => callback;

export function carryContextWith(wrap) {
  inThisContext = wrap;
  wrapReactionsWith(wrap);
}
