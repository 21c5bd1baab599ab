// Gathers what the image is built from into target/guest, and the licences of all that it holds.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { relative, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { writeNotices } from "../../release/notices.mjs";
import platformOptions from "./src/main/js/platform/bundle-options.js";
import translatorOptions from "./src/main/js/translator/bundle-options.js";

const SOURCES = "src/main/js";
const GUEST = "target/guest";

// A program may declare its own `Map` or `JSON`, so the prelude holds on to the interpreter's.
const BUILTINS = runInNewContext("Object.getOwnPropertyNames(globalThis)")
  .filter((name) => /^[A-Z]/.test(name) && !["Intl", "WebAssembly"].includes(name))
  .concat("DOMException", "performance", "queueMicrotask", "parseFloat", "parseInt")
  .sort();

async function bundle(entry, file, options) {
  const { metafile, outputFiles } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    format: "iife",
    globalName: "entries",
    legalComments: "none",
    // The interpreter keeps each function's source in memory.
    minifyWhitespace: true,
    metafile: true,
    write: false,
  });
  const script = `(({${BUILTINS}}) => {${outputFiles[0].text};return entries})(globalThis)`;
  writeFileSync(`${GUEST}/${file}`, script);
  return Object.keys(metafile.inputs);
}

/** The globals of the prelude's that parts and their libraries use. */
const PLATFORM_GLOBALS =
  `AbortController AbortSignal Buffer Event EventTarget TextDecoder TextEncoder URL
  URLSearchParams clearImmediate clearTimeout console crypto process setImmediate setTimeout structuredClone`.split(
    /\s+/,
  );

/** Parts share the prelude's modules, and those of its files that have state. */
const linkToPrelude = {
  name: "link-to-prelude",
  setup(builder) {
    const shared = readFileSync(`${SOURCES}/shared.js`, "utf8");
    builder.onResolve({ filter: /./ }, ({ path, resolveDir }) => {
      const module = path.replace(/^node:/, "").replace(/^process\/$/, "process");
      if (isBuiltin(module) || module === "abort-controller")
        return { path: module, external: true };
      const file = relative(SOURCES, resolve(resolveDir, path)).replaceAll("\\", "/");
      if (shared.includes(`"${file}":`)) return { path: file, external: true };
    });
  },
};

/** A part is a file or a folder in parts/, and becomes a function for lazy.js to call. */
async function bundlePart(entry) {
  const name = entry.replace(/\.js$/, "");
  const { metafile, outputFiles } = await build({
    entryPoints: [`./${SOURCES}/parts/${name === entry ? `${name}/index.js` : entry}`],
    bundle: true,
    format: "cjs",
    platform: "node",
    mainFields: ["module", "main"],
    legalComments: "none",
    // unenv would warn of deprecations that Node 20 is silent about.
    define: { "console.warn": "Function.prototype" },
    plugins: [linkToPrelude],
    metafile: true,
    write: false,
  });
  const globals = [...BUILTINS, ...PLATFORM_GLOBALS];
  const script = `((module, require, {${globals}}) => {(() => {"use strict";${outputFiles[0].text}})()})`;
  writeFileSync(`${GUEST}/parts/${name}.js`, script);
  return Object.keys(metafile.inputs);
}

/** What runs a program on a container's own Node. */
async function bundleLauncher() {
  await build({
    entryPoints: ["src/main/js/container/launcher.js"],
    outfile: "target/classes/dev/cloche/javascript/container/launcher.cjs",
    bundle: true,
    platform: "node",
    target: "node18",
    legalComments: "none",
    minifyWhitespace: true,
  });
}

rmSync(`${GUEST}/parts`, { recursive: true, force: true });
mkdirSync(`${GUEST}/parts`, { recursive: true });
await bundleLauncher();
writeNotices("javascript", [
  ...(await Promise.all(readdirSync(`${SOURCES}/parts`).map(bundlePart))).flat(),
  ...(await bundle("src/main/js/main.js", "prelude.js", platformOptions)),
  ...(await bundle("src/main/js/translator/main.js", "translator.js", translatorOptions)),
]);
