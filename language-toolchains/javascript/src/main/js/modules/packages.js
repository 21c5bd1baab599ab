// What the loader reads from the files. Folders have no final slash, so the root is "".

import { files } from "../host.js";
import { readFileSync } from "../platform/fs/contents.js";
import { kindOf } from "../platform/fs/stats.js";

const manifests = new Map();

export const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

export function isFile(path) {
  try {
    return kindOf(files.stat(path, true)).isFile();
  } catch (error) {
    if (typeof error === "string") return false;
    throw error;
  }
}

export function readText(path) {
  const text = readFileSync(path, "utf8");
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

export function readJson(path) {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${path}: ${error.message}`);
  }
}

/** A folder's package.json. That it has none is not remembered, since a program may write one. */
export function manifestIn(folder) {
  const path = `${folder}/package.json`;
  if (!manifests.has(path) && isFile(path)) manifests.set(path, readJson(path));
  return manifests.get(path);
}

/** The `{ root, manifest }` of the package that a folder belongs to, if any. */
export function packageAround(folder) {
  for (let root = folder; root !== "" && !root.endsWith("/node_modules"); root = folderOf(root)) {
    const manifest = manifestIn(root);
    if (manifest) return { root, manifest };
  }
}
