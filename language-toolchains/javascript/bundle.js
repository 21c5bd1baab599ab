// Gathers what the image is built from into target/guest, and the licences of all that it holds.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import platformOptions from "./src/main/js/platform/bundle-options.js";
import translatorOptions from "./src/main/js/translator/bundle-options.js";

const GUEST = "target/guest";
const LICENSES = "target/classes/META-INF/licenses/javascript";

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

function copyLicenses(inputs) {
  const folders = inputs.map((input) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  for (const folder of new Set(folders.filter(Boolean))) {
    const { name } = JSON.parse(readFileSync(`${folder}/package.json`));
    const license = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    cpSync(`${folder}/${license}`, `${LICENSES}/${name}/${license}`);
  }
}

mkdirSync(GUEST, { recursive: true });
await bundleLauncher();
copyLicenses([
  ...(await bundle("src/main/js/main.js", "prelude.js", platformOptions)),
  ...(await bundle("src/main/js/translator/main.js", "translator.js", translatorOptions)),
]);
