// TextEncoder and TextDecoder over the host's UTF-8 codec. Libraries loop over every byte in
// JavaScript, which an interpreter makes slow.

import { decodeUtf8, encodeUtf8 } from "../host.js";
import { askHost } from "../services.js";
import { invalidType } from "./arguments.js";
import { bytesOf, concatBytes, textOfCodeUnits } from "./bytes.js";

const NO_BYTES = new Uint8Array(0);
const BYTE_ORDER_MARK = "\ufeff";
const REPLACEMENT = "\ufffd";
const WINDOWS_1252_FROM_0X80 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

// `unfinished` counts the bytes at the end that need more input to make a character.
// `decode` returns undefined for malformed input if `fatal` is set.
const UTF_8 = {
  name: "utf-8",
  unfinished(bytes) {
    for (let count = 1; count <= Math.min(3, bytes.length); count++) {
      const byte = bytes[bytes.length - count];
      if (byte < 0x80 || byte > 0xf4) return 0;
      if (byte >= 0xc0) return byte >= 0xc2 && count < sequenceLength(byte) ? count : 0;
    }
    return 0;
  },
  decode(bytes, fatal) {
    const text = decodeUtf8(bytes);
    // The input may have held U+FFFD itself, in which case it survives a round trip.
    const isMalformed =
      fatal && text.includes(REPLACEMENT) && encodeUtf8(text).toHex() !== bytes.toHex();
    return isMalformed ? undefined : text;
  },
};

const UTF_16LE = {
  name: "utf-16le",
  unfinished(bytes) {
    const odd = bytes.length % 2;
    const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
    return endsInLeadSurrogate ? odd + 2 : odd;
  },
  decode(bytes, fatal) {
    const unfinished = UTF_16LE.unfinished(bytes);
    const text = textOfCodeUnits(new Uint16Array(bytes.slice(0, bytes.length - unfinished).buffer));
    if (fatal && (unfinished > 0 || !text.isWellFormed())) return undefined;
    return text.toWellFormed() + (unfinished > 0 ? REPLACEMENT : "");
  },
};

const WINDOWS_1252 = {
  name: "windows-1252",
  unfinished: () => 0,
  decode: (bytes) =>
    textOfCodeUnits(bytes).replace(
      /[\x80-\x9f]/g,
      (character) => WINDOWS_1252_FROM_0X80[character.charCodeAt(0) - 0x80],
    ),
};

const ENCODINGS = new Map([
  ["utf-8", UTF_8],
  ["utf8", UTF_8],
  ["utf-16", UTF_16LE],
  ["utf-16le", UTF_16LE],
  ["ascii", WINDOWS_1252],
  ["cp1252", WINDOWS_1252],
  ["iso-8859-1", WINDOWS_1252],
  ["latin1", WINDOWS_1252],
  ["us-ascii", WINDOWS_1252],
  ["windows-1252", WINDOWS_1252],
]);

function hostsEncoding(label) {
  try {
    const name = askHost("encodingName", label);
    return {
      name,
      unfinished: (bytes) => askHost("decodeText", name, bytes, false, true)[1],
      decode: (bytes, fatal) => askHost("decodeText", name, bytes, fatal)[0] ?? undefined,
    };
  } catch {
    const error = new RangeError(`The "${label}" encoding is not supported`);
    throw Object.assign(error, { code: "ERR_ENCODING_NOT_SUPPORTED" });
  }
}

function sequenceLength(leadByte) {
  return Math.clz32(~leadByte << 24);
}

/** Encodes as many whole characters as fit in `limit` bytes. */
export function encodeUtf8Within(text, limit) {
  const bytes = encodeUtf8(text.slice(0, limit + 1).toWellFormed());
  let end = Math.min(limit, bytes.length);
  while ((bytes[end] & 0xc0) === 0x80) end--;
  return bytes.subarray(0, end);
}

export class TextEncoder {
  get encoding() {
    return UTF_8.name;
  }

  encode(text = "") {
    return encodeUtf8(`${text}`.toWellFormed());
  }

  encodeInto(text, target) {
    if (!(target instanceof Uint8Array)) throw invalidType("dest", "a Uint8Array", target);
    const bytes = encodeUtf8Within(`${text}`, target.length);
    target.set(bytes);
    return { read: decodeUtf8(bytes).length, written: bytes.length };
  }
}

export class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #carried = NO_BYTES;
  #isAtStart = true;

  constructor(label = "utf-8", options = undefined) {
    const name = `${label}`.trim().toLowerCase();
    this.#encoding = ENCODINGS.get(name) ?? hostsEncoding(name);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding.name;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = NO_BYTES, options = undefined) {
    const isStreaming = Boolean(options?.stream);
    const fresh = bytesOf("input", input);
    const bytes = this.#carried.length > 0 ? concatBytes([this.#carried, fresh]) : fresh;
    const end = bytes.length - (isStreaming ? this.#encoding.unfinished(bytes) : 0);
    const text = this.#encoding.decode(bytes.subarray(0, end), this.#fatal);
    const dropsMark = this.#isAtStart && !this.#ignoreBOM;
    this.#carried = end < bytes.length ? bytes.slice(end) : NO_BYTES;
    this.#isAtStart = !isStreaming || (this.#isAtStart && text === "");
    if (text === undefined) {
      const error = new TypeError(`The data is not valid ${this.encoding}`);
      throw Object.assign(error, { code: "ERR_ENCODING_INVALID_ENCODED_DATA" });
    }
    return dropsMark && text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
  }
}
