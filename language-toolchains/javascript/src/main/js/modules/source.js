import { compile, evaluate } from "../host.js";
import { translated } from "../translation.js";
import { folderOf, packageAround, readText } from "./packages.js";

/**
 * Reads a module, and returns `{ source, body }`. Only CommonJS has a body, the function that runs
 * it. As in Node, a file that nothing marks as either kind is CommonJS if it compiles as that.
 */
export function readModule(path) {
  const text = readText(path).replace(/^#!/, "//");
  const source = /\.[cm]?ts$/.test(path) ? translated("stripTypes", text, path) : text;
  const mustBeCommonJs = /\.c[jt]s$/.test(path);
  if (!mustBeCommonJs && isMarkedAsEsModule(path)) return { source };
  try {
    const script = compile(
      `(function (exports, require, module, __filename, __dirname) {${source}\n})`,
      path,
    );
    return { source, body: evaluate(script) };
  } catch (error) {
    if (mustBeCommonJs || !(error instanceof SyntaxError)) throw error;
    return { source };
  }
}

const isMarkedAsEsModule = (path) =>
  /\.m[jt]s$/.test(path) || packageAround(folderOf(path))?.manifest.type === "module";
