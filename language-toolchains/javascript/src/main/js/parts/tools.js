// Parsing arguments, and matching paths by patterns.

import { readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import picomatch from "picomatch/posix.js";

export { parseArgs } from "@pkgjs/parseargs";

export const matchesGlob = (path, pattern) => picomatch.isMatch(path, pattern);

export function globSync(patterns, { cwd = ".", exclude, withFileTypes } = {}) {
  const isExcluded = Array.isArray(exclude) ? picomatch(exclude) : exclude;
  const found = new Map();
  for (const pattern of [patterns].flat()) {
    const { base, isGlob } = picomatch.scan(pattern);
    const top = resolve(cwd, isGlob ? base : join(base, ".."));
    const matches = picomatch(pattern.replace(/^\.\//, ""));
    for (const entry of entriesUnder(top)) {
      const absolute = join(entry.parentPath, entry.name);
      const path = pattern.startsWith("/") ? absolute : relative(resolve(cwd), absolute);
      if (matches(path) && !isExcluded?.(path)) found.set(path, withFileTypes ? entry : path);
    }
  }
  return [...found.values()];
}

function entriesUnder(folder) {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true });
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  }
}
