// `node:stream/web`, and the globals of the same names.

import * as polyfill from "web-streams-polyfill";
import { part } from "../lazy.js";

export * from "web-streams-polyfill";

const { TransformStream } = polyfill;

const COMPRESSORS = { deflate: "Deflate", "deflate-raw": "DeflateRaw", gzip: "Gzip" };
const DECOMPRESSORS = { deflate: "Inflate", "deflate-raw": "InflateRaw", gzip: "Gunzip" };

export class TextEncoderStream extends TransformStream {
  encoding = "utf-8";

  constructor() {
    const encoder = new TextEncoder();
    // A chunk may end in the first half of a character.
    let held = "";
    const send = (text, controller) => text && controller.enqueue(encoder.encode(text));
    super({
      transform(chunk, controller) {
        const text = held + chunk;
        held = /[\ud800-\udbff]$/.test(text) ? text.at(-1) : "";
        send(text.slice(0, text.length - held.length), controller);
      },
      flush: (controller) => send(held, controller),
    });
  }
}

export class TextDecoderStream extends TransformStream {
  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    const send = (text, controller) => text && controller.enqueue(text);
    super({
      transform: (chunk, controller) => send(decoder.decode(chunk, { stream: true }), controller),
      flush: (controller) => send(decoder.decode(), controller),
    });
    this.encoding = decoder.encoding;
  }
}

function zlibPair(kinds, format) {
  if (!Object.hasOwn(kinds, format))
    throw new TypeError(`The format must be one of ${Object.keys(kinds).join(", ")}.`);
  return part("stream").modules.stream.Duplex.toWeb(
    new (part("zlib").modules.zlib[kinds[format]])(),
  );
}

export class CompressionStream {
  constructor(format) {
    Object.assign(this, zlibPair(COMPRESSORS, format));
  }
}

export class DecompressionStream {
  constructor(format) {
    Object.assign(this, zlibPair(DECOMPRESSORS, format));
  }
}

export const modules = {
  "stream/web": {
    ...polyfill,
    CompressionStream,
    DecompressionStream,
    TextDecoderStream,
    TextEncoderStream,
  },
};
