// The part of `util` that the `assert` library imports. The rest, in module.js, is built on `assert`.

export { inspect } from "../inspect/index.js";
export * as types from "./types.js";
