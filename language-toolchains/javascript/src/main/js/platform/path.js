// The `path-browserify` library, and what Node has added since.

import path from "path-browserify";
import { defineFromPart, forwarded } from "../lazy.js";

const { format } = path;

export const pathModule = Object.assign(path, {
  format: (parts) =>
    format(parts?.ext && !parts.ext.startsWith(".") ? { ...parts, ext: `.${parts.ext}` } : parts),
  toNamespacedPath: (name) => name,

  ...forwarded("tools", "matchesGlob"),
});
defineFromPart(pathModule, "windows-paths", "win32", false);
