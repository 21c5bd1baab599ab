// Finds the file that a specifier names. These are Node's rules for `require`, which `import` follows
// too, and TypeScript's for extensions.

import { exports as exportedBy, imports as importedBy } from "resolve.exports";
import { adviceOnMissingModule, files } from "../host.js";
import { urlModule } from "../platform/url.js";
import { BUILTIN_PREFIX, builtinNameOf } from "./builtins.js";
import { folderOf, isFile, manifestIn, packageAround } from "./packages.js";

const EXTENSIONS = [".js", ".json", ".ts", ".mjs", ".cjs", ".mts", ".cts"];
const RELATIVE = /^\.\.?(?:\/|$)/;
const PACKAGE_AND_SUBPATH = /^((?:@[^/]+\/)?[^/]*)(.*)$/s;

/** The id of a module: its real path, or its name after `node:`. `how` is "import" or "require". */
export function resolve(specifier, folder, how) {
  const name = builtinNameOf(specifier);
  if (name) return BUILTIN_PREFIX + name;
  const path = specifier.startsWith(BUILTIN_PREFIX) ? undefined : find(specifier, folder, how);
  if (path) return path.startsWith(BUILTIN_PREFIX) ? path : files.realpath(path);
  const advice = /^(?:[./#]|file:)/.test(specifier)
    ? ` from ${folder || "/"}.`
    : `. ${adviceOnMissingModule()}`;
  const code = how === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
  throw Object.assign(new Error(`Cannot find module '${specifier}'${advice}`), { code });
}

function find(specifier, folder, how) {
  if (RELATIVE.test(specifier)) return fileOrFolder(`${folder}/${specifier}`);
  if (specifier.startsWith("/")) return fileOrFolder(specifier);
  if (specifier.startsWith("file:")) return fileOrFolder(urlModule.fileURLToPath(specifier));
  if (specifier.startsWith("#")) return findImport(specifier, folder, how);
  return specifier === "" ? undefined : findInPackages(specifier, folder, how);
}

function fileOrFolder(path) {
  const file = fileAt(path);
  if (file) return file;
  const main = manifestIn(path)?.main;
  const named =
    typeof main === "string" && (fileAt(`${path}/${main}`) ?? fileAt(`${path}/${main}/index`));
  return named || fileAt(`${path}/index`);
}

function fileAt(path) {
  if (isFile(path)) return path;
  const extension = EXTENSIONS.find((candidate) => isFile(path + candidate));
  if (extension) return path + extension;
  const typeScript = path.replace(/(\.[cm]?)js$/, "$1ts");
  return typeScript !== path && isFile(typeScript) ? typeScript : undefined;
}

function findInPackages(specifier, folder, how) {
  const [, name, subpath] = PACKAGE_AND_SUBPATH.exec(specifier);
  const own = packageAround(folder);
  if (own?.manifest.name === name && own.manifest.exports)
    return findExport(own.root, own.manifest, subpath, how);
  for (let at = folder; ; at = folderOf(at)) {
    const root = `${at}/node_modules/${name}`;
    const manifest = manifestIn(root);
    if (manifest?.exports) return findExport(root, manifest, subpath, how);
    const path = fileOrFolder(root + subpath);
    if (path || at === "") return path;
  }
}

function findExport(root, manifest, subpath, how) {
  const targets = targetsOf(
    exportedBy,
    manifest,
    `.${subpath}`,
    how,
    "ERR_PACKAGE_PATH_NOT_EXPORTED",
  );
  return firstFile(root, targets);
}

function findImport(specifier, folder, how) {
  const own = packageAround(folder);
  if (!own?.manifest.imports) return undefined;
  const targets = targetsOf(
    importedBy,
    own.manifest,
    specifier,
    how,
    "ERR_PACKAGE_IMPORT_NOT_DEFINED",
  );
  return /^[./#]/.test(targets[0])
    ? firstFile(own.root, targets)
    : resolve(targets[0], own.root, how);
}

const firstFile = (root, targets) =>
  targets.map((target) => fileAt(`${root}/${target}`)).find(Boolean);

function targetsOf(lookUp, manifest, entry, how, code) {
  try {
    return lookUp(manifest, entry, { require: how === "require" });
  } catch (error) {
    throw Object.assign(error, { code });
  }
}
