import { defineFromPart } from "../lazy.js";
import { AbortController, AbortSignal } from "./abort.js";
import { assert } from "./assert.js";
import { Buffer, bufferModule } from "./buffer.js";
import { childProcessModule } from "./child-process.js";
import { console } from "./console.js";
import { cryptoModule, webCrypto } from "./crypto.js";
import { CustomEvent, Event, EventTarget } from "./event-target.js";
import { EventEmitter } from "./events.js";
import { fsModule } from "./fs/index.js";
import { installLastMatch } from "./last-match.js";
import { lendToLibraries } from "./library-globals.js";
import { installLocaleMethods } from "./locale-methods.js";
import { osModule } from "./os.js";
import { pathModule } from "./path.js";
import { performance } from "./performance.js";
import { process } from "./process.js";
import { defineHidden, restoreNames } from "./properties.js";
import { readlineModule, readlinePromisesModule } from "./readline.js";
import { structuredClone } from "./structured-clone.js";
import { TextDecoder, TextEncoder } from "./text-encoding.js";
import { URL, URLSearchParams, urlModule } from "./url.js";
import { utilModule } from "./util/module.js";

export { inspect } from "./inspect/index.js";
export { runNextTicks } from "./next-tick.js";

/** Node's modules by name, without the `node:` prefix. */
export const builtinModules = new Map([
  ["assert", assert],
  ["assert/strict", assert.strict],
  ["buffer", bufferModule],
  ["child_process", childProcessModule],
  ["console", console],
  ["crypto", cryptoModule],
  ["events", EventEmitter],
  ["fs", fsModule],
  ["fs/promises", fsModule.promises],
  ["os", osModule],
  ["path", pathModule],
  ["path/posix", pathModule],
  ["process", process],
  ["readline", readlineModule],
  ["readline/promises", readlinePromisesModule],
  ["url", urlModule],
  ["util", utilModule],
  ["util/types", utilModule.types],
]);

const GLOBAL_CLASSES = {
  AbortController,
  AbortSignal,
  Buffer,
  CustomEvent,
  Event,
  EventTarget,
  TextDecoder,
  TextEncoder,
  URL,
  URLSearchParams,
};

const GLOBALS_IN_PARTS = {
  blob: "Blob File FormData",
  intl: "Intl",
  "perf-hooks": "PerformanceObserver",
  subtle: "CryptoKey",
  system: "MessageChannel MessagePort",
  "web-streams": `ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream
    ReadableStream TextDecoderStream TextEncoderStream TransformStream WritableStream
    ReadableStreamBYOBReader ReadableStreamDefaultController ReadableStreamDefaultReader
    TransformStreamDefaultController WritableStreamDefaultController WritableStreamDefaultWriter`,
};

export function installGlobals() {
  lendToLibraries({ console, process });
  restoreNames({ ...GLOBAL_CLASSES, AssertionError: assert.AssertionError, EventEmitter });
  installLastMatch();
  installLocaleMethods();
  for (const [name, names] of Object.entries(GLOBALS_IN_PARTS))
    defineFromPart(globalThis, name, names, false);
  defineHidden(globalThis, {
    ...GLOBAL_CLASSES,
    console,
    crypto: webCrypto,
    global: globalThis,
    performance,
    process,
    structuredClone,
  });
  // core-js leaves its private state here while it loads.
  delete globalThis["__core-js_shared__"];
}
