// The build in plain JavaScript. The package's `exports` would give the one that needs WebAssembly.
import { parse } from "../../../../node_modules/cjs-module-lexer/lexer.js";

/** Returns `{ exports, reexports }`, as Node finds them without running the module. */
export const commonJsExports = (source) => parse(source);
