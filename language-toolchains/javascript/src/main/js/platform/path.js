// The `path-browserify` library, and what Node has added since.

import path from "path-browserify";
import { forwarded } from "../lazy.js";
import { absentFunctions } from "./absent.js";

const { format } = path;
const WINDOWS_FUNCTIONS = Object.keys(path).filter((key) => typeof path[key] === "function");

export const pathModule = Object.assign(path, {
  format: (parts) =>
    format(parts?.ext && !parts.ext.startsWith(".") ? { ...parts, ext: `.${parts.ext}` } : parts),
  toNamespacedPath: (name) => name,
  win32: {
    sep: "\\",
    delimiter: ";",
    ...absentFunctions("path.win32", WINDOWS_FUNCTIONS, "Paths here are POSIX paths."),
  },
  ...forwarded("tools", "matchesGlob"),
});
