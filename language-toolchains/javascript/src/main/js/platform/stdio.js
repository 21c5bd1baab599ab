// The standard streams of `process`. Input is read to its end, and comes as one chunk.

import { readStdin, write } from "../host.js";
import { setImmediate } from "../timers.js";
import { invalidType } from "./arguments.js";
import { Buffer } from "./buffer.js";
import { EventEmitter, valuesOf } from "./events.js";
import { nextTick } from "./next-tick.js";

/** All of standard input that has not been read yet. */
function readAllStdin() {
  const pieces = [];
  for (let piece = readStdin(); piece.length > 0; piece = readStdin()) pieces.push(piece);
  return Buffer.concat(pieces);
}

class OutputStream extends EventEmitter {
  writable = true;

  constructor(fd) {
    super();
    this.fd = fd;
  }

  write(chunk, encoding, callback = encoding) {
    if (typeof chunk === "string") {
      write(this.fd, typeof encoding === "string" ? Buffer.from(chunk, encoding) : chunk);
    } else if (chunk instanceof Uint8Array) {
      write(this.fd, chunk);
    } else {
      throw invalidType("chunk", "a string, a Buffer or a Uint8Array", chunk);
    }
    if (typeof callback === "function") nextTick(callback);
    return true;
  }

  cork() {}

  uncork() {}

  setDefaultEncoding() {
    return this;
  }

  end(...args) {
    if (typeof args[0] === "function") nextTick(args[0]);
    else if (args[0] !== undefined) this.write(...args);
    nextTick(() => this.emit("finish"));
    return this;
  }
}

export class InputStream extends EventEmitter {
  fd = 0;
  readable = true;
  readableEnded = false;
  #unread;
  #encoding;
  /** Undefined until the program first asks for data or pauses. */
  #isFlowing;

  /** Forgets that a stream has been read. */
  static rewind(stream) {
    if (stream.#unread === undefined && stream.#isFlowing === undefined) return;
    stream.#unread = undefined;
    stream.#isFlowing = undefined;
    stream.#encoding = undefined;
    stream.readableEnded = false;
    stream.removeAllListeners();
  }

  on(event, listener) {
    super.on(event, listener);
    if (event === "data" && this.#isFlowing !== false) this.resume();
    if (event === "readable") setImmediate(() => this.readableEnded || this.emit("readable"));
    return this;
  }

  addListener(event, listener) {
    return this.on(event, listener);
  }

  setEncoding(encoding) {
    if (!Buffer.isEncoding(encoding)) throw new TypeError(`Unknown encoding: ${encoding}`);
    this.#encoding = encoding;
    return this;
  }

  resume() {
    this.#isFlowing = true;
    setImmediate(() => this.#isFlowing && this.read());
    return this;
  }

  pause() {
    this.#isFlowing = false;
    return this;
  }

  destroy() {
    return this.pause();
  }

  read(size) {
    this.#unread ??= readAllStdin();
    if (this.#encoding && typeof this.#unread !== "string") {
      this.#unread = this.#unread.toString(this.#encoding);
    }
    const chunk = this.#unread.slice(0, size);
    this.#unread = this.#unread.slice(chunk.length);
    if (this.#unread.length === 0) setImmediate(() => this.#end());
    if (chunk.length === 0) return null;
    this.emit("data", chunk);
    return chunk;
  }

  unpipe() {
    return this.removeAllListeners("data").removeAllListeners("end");
  }

  pipe(destination, { end = true } = {}) {
    this.on("data", (chunk) => destination.write(chunk));
    if (end) this.on("end", () => destination.end());
    return destination;
  }

  async *[Symbol.asyncIterator]() {
    if (!this.readableEnded) yield* valuesOf(this.resume(), "data", "end");
  }

  #end() {
    if (this.readableEnded) return;
    this.readableEnded = true;
    this.emit("end");
    this.emit("close");
  }
}

export const stdin = new InputStream();
export const stdout = new OutputStream(1);
export const stderr = new OutputStream(2);
