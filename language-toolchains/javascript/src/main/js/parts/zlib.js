// `node:zlib`, over pako and brotli-lib.

import * as pako from "pako";
import library from "unenv/node/zlib";
import { part } from "../lazy.js";
import { bytesOf } from "../platform/bytes.js";

const { constants } = library;
const { BROTLI_PARAM_QUALITY, Z_BUF_ERROR, Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH, Z_SYNC_FLUSH } =
  constants;
const ERROR_CODES = {
  2: "Z_NEED_DICT",
  "-2": "Z_STREAM_ERROR",
  "-3": "Z_DATA_ERROR",
  "-5": "Z_BUF_ERROR",
};

// What `windowBits` is for each wrapper.
const ZLIB = (bits) => bits;
const RAW = (bits) => -bits;
const GZIP = (bits) => bits + 16;
const EITHER = (bits) => bits + 32;

const GZIP_MAGIC = 0x1f;

const failure = (errno, message) =>
  Object.assign(new Error(message), { errno, code: ERROR_CODES[errno] });

/** An engine is a function that takes bytes and a kind of flush, and returns the chunks that are ready. */
function pakoEngine(Kind, wrapper) {
  return ({ level = -1, windowBits = 15, memLevel = 8, strategy = 0, dictionary, finishFlush }) => {
    const ready = [];
    const settings = { level, windowBits: wrapper(windowBits), memLevel, strategy };
    const start = () =>
      Object.assign(new Kind({ ...settings, ...(dictionary && { dictionary }) }), {
        onData: (chunk) => ready.push(Buffer.from(chunk)),
      });
    let engine = start();
    return (bytes, flush) => {
      const isInflating = Kind === pako.Inflate;
      // One gzip file may follow another.
      const mayBeGzip = wrapper === GZIP || wrapper === EITHER;
      if (engine.ended && isInflating && mayBeGzip && bytes[0] === GZIP_MAGIC) engine = start();
      if (!engine.ended) engine.push(bytes, isInflating ? Z_SYNC_FLUSH : flush);
      if (engine.err) throw failure(engine.err, engine.msg);
      if (flush === Z_FINISH && !engine.ended && (finishFlush ?? Z_FINISH) === Z_FINISH)
        throw failure(Z_BUF_ERROR, "unexpected end of file");
      return ready.splice(0);
    };
  };
}

/** For a library that takes all its input at once. */
function wholeEngine(convert) {
  return (options) => {
    const chunks = [];
    return (bytes, flush) => {
      chunks.push(bytes);
      return flush === Z_FINISH ? [Buffer.from(convert(Buffer.concat(chunks), options))] : [];
    };
  };
}

const ENGINES = {
  Deflate: pakoEngine(pako.Deflate, ZLIB),
  DeflateRaw: pakoEngine(pako.Deflate, RAW),
  Gzip: pakoEngine(pako.Deflate, GZIP),
  Inflate: pakoEngine(pako.Inflate, ZLIB),
  InflateRaw: pakoEngine(pako.Inflate, RAW),
  Gunzip: pakoEngine(pako.Inflate, GZIP),
  Unzip: pakoEngine(pako.Inflate, EITHER),
  BrotliCompress: wholeEngine((bytes, { params }) =>
    part("brotli").brotliEncode(bytes, { quality: params?.[BROTLI_PARAM_QUALITY] ?? 11 }),
  ),
  BrotliDecompress: wholeEngine((bytes) => part("brotli").brotliDecode(bytes)),
};

const inputOf = (data) => (typeof data === "string" ? Buffer.from(data) : bytesOf("buffer", data));

function convertAtOnce(makeEngine, data, options = {}) {
  const result = Buffer.concat(makeEngine(options)(inputOf(data), Z_FINISH));
  if (result.length > options.maxOutputLength) {
    const error = new RangeError(
      `Cannot create a Buffer larger than ${options.maxOutputLength} bytes`,
    );
    throw Object.assign(error, { code: "ERR_BUFFER_TOO_LARGE" });
  }
  return result;
}

function streamClassOf(makeEngine) {
  return class extends part("stream").modules.stream.Transform {
    bytesWritten = 0;
    #engine;
    #flushes = new WeakMap();

    constructor(options = {}) {
      super({ highWaterMark: options.highWaterMark });
      this.#engine = makeEngine(options);
    }

    /** It takes its turn among the writes, as an empty one. */
    flush(kind = Z_FULL_FLUSH, done = kind) {
      const marker = Buffer.alloc(0);
      this.#flushes.set(marker, typeof kind === "number" ? kind : Z_FULL_FLUSH);
      this.write(marker, typeof done === "function" ? done : undefined);
    }

    close(done) {
      if (done) this.once("close", done);
      this.destroy();
    }

    _transform(chunk, _encoding, done) {
      this.bytesWritten += chunk.length;
      this.#convert(chunk, this.#flushes.get(chunk) ?? Z_NO_FLUSH, done);
    }

    _flush(done) {
      this.#convert(Buffer.alloc(0), Z_FINISH, done);
    }

    #convert(bytes, flush, done) {
      let chunks;
      try {
        chunks = this.#engine(bytes, flush);
      } catch (error) {
        return done(error);
      }
      for (const chunk of chunks) this.push(chunk);
      done();
    }
  };
}

function crc32(data, start = 0) {
  let crc = ~start;
  for (const byte of inputOf(data)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

const zlib = { ...constants, constants: { ...constants }, crc32 };

for (const [name, makeEngine] of Object.entries(ENGINES)) {
  const verb = name[0].toLowerCase() + name.slice(1);
  let Class;
  // Most programs convert at once, and need not load the streams.
  Object.defineProperty(zlib, name, {
    get: () => (Class ??= streamClassOf(makeEngine)),
    enumerable: true,
  });
  zlib[`create${name}`] = (options) => new zlib[name](options);
  zlib[`${verb}Sync`] = (data, options) => convertAtOnce(makeEngine, data, options);
  zlib[verb] = (data, options, done = options) => {
    const bytes = inputOf(data);
    try {
      setImmediate(done, null, convertAtOnce(makeEngine, bytes, options === done ? {} : options));
    } catch (error) {
      setImmediate(done, error);
    }
  };
}

export const modules = { zlib };
