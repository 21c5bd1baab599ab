// The `buffer` library, with its byte-by-byte codecs replaced by the interpreter's and the host's, and
// with base64url, which it lacks.

import { Buffer, INSPECT_MAX_BYTES, kMaxLength } from "buffer/index.js";
import { decodeUtf8, encodeUtf8 } from "../host.js";
import { defineFromPart } from "../lazy.js";
import { bytesOf } from "./bytes.js";
import { hexPreview } from "./inspect/describe.js";
import { inspect } from "./inspect/index.js";
import { defineHidden } from "./properties.js";
import { encodeUtf8Within } from "./text-encoding.js";

const MAX_STRING_LENGTH = 2 ** 30 - 1;
const UTF_8 = { toBytes: encodeUtf8, toText: decodeUtf8 };
const CODECS = new Map([
  ["utf8", UTF_8],
  ["utf-8", UTF_8],
  ["hex", { toBytes: parseHex, toText: (bytes) => bytes.toHex() }],
  ["base64", { toBytes: parseBase64, toText: (bytes) => bytes.toBase64() }],
  [
    "base64url",
    {
      toBytes: parseBase64,
      toText: (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true }),
    },
  ],
]);

const codecFor = (encoding) => (encoding ? CODECS.get(`${encoding}`.toLowerCase()) : UTF_8);

// Node reads up to the first pair that is not hexadecimal.
function parseHex(text) {
  const invalid = text.search(/[^0-9a-fA-F]/);
  const end = invalid < 0 ? text.length : invalid;
  return Uint8Array.fromHex(text.slice(0, end - (end % 2)));
}

// Node takes either alphabet, skips other characters and stops at the padding.
function parseBase64(text) {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    const standard = text.split("=", 1)[0].replaceAll("-", "+").replaceAll("_", "/");
    const digits = standard.replace(/[^A-Za-z0-9+/]/g, "");
    return Uint8Array.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  }
}

/** Turns a Uint8Array that nothing else holds into a Buffer, without a copy. */
export function adoptAsBuffer(bytes) {
  return Object.setPrototypeOf(bytes, Buffer.prototype);
}

const library = { ...Buffer, toText: Buffer.prototype.toString, write: Buffer.prototype.write };

// Node takes any Uint8Array where the library wants a Buffer.
for (const name of ["copy", "equals", "indexOf", "lastIndexOf"]) {
  const method = Buffer.prototype[name];
  Buffer.prototype[name] = function (other, ...rest) {
    const isPlain = other instanceof Uint8Array && !Buffer.isBuffer(other);
    return method.call(
      this,
      isPlain ? Buffer.from(other.buffer, other.byteOffset, other.length) : other,
      ...rest,
    );
  };
}

Object.assign(Buffer, {
  from(value, encodingOrOffset, length) {
    if (typeof value !== "string") return library.from(value, encodingOrOffset, length);
    // `strings.map(Buffer.from)` passes an index here.
    const encoding = typeof encodingOrOffset === "string" ? encodingOrOffset : undefined;
    const codec = codecFor(encoding);
    return codec ? adoptAsBuffer(codec.toBytes(value)) : library.from(value, encoding);
  },
  byteLength(value, encoding) {
    const codec = typeof value === "string" && codecFor(encoding);
    return codec ? codec.toBytes(value).length : library.byteLength(value, encoding);
  },
  isEncoding: (encoding) => CODECS.has(`${encoding}`.toLowerCase()) || library.isEncoding(encoding),
});

function toText(encoding, start = 0, end = this.length) {
  const codec = codecFor(encoding);
  if (!codec) return library.toText.call(this, encoding, start, end);
  const bytes = new Uint8Array(this.buffer, this.byteOffset, this.length);
  return codec.toText(bytes.subarray(Math.max(start, 0), Math.max(end, 0)));
}

defineHidden(Buffer.prototype, {
  toString: toText,
  toLocaleString: toText,
  write(text, ...rest) {
    const encoding = rest.find((argument) => typeof argument === "string");
    const [offset = 0, length = this.length] = rest.filter((argument) => argument !== encoding);
    const codec = codecFor(encoding);
    if (!codec || offset < 0 || offset > this.length)
      return library.write.call(this, text, ...rest);
    const room = Math.min(length, this.length - offset);
    const bytes =
      codec === UTF_8 ? encodeUtf8Within(text, room) : codec.toBytes(text).subarray(0, room);
    this.set(bytes, offset);
    return bytes.length;
  },
  [inspect.custom]() {
    return `<Buffer ${hexPreview(this, INSPECT_MAX_BYTES)}>`;
  },
});

export { Buffer };

export const bufferModule = {
  Buffer,
  INSPECT_MAX_BYTES,
  atob,
  btoa,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH },
  kMaxLength,
  isAscii: (input) => bytesOf("input", input).every((byte) => byte < 0x80),
  isUtf8: (input) =>
    Buffer.from(decodeUtf8(bytesOf("input", input))).equals(bytesOf("input", input)),
  kStringMaxLength: MAX_STRING_LENGTH,
  SlowBuffer: (size) => Buffer.allocUnsafeSlow(size),
  transcode: (source, from, to) => Buffer.from(Buffer.from(source).toString(from), to),
};
defineFromPart(bufferModule, "blob", "Blob File");
