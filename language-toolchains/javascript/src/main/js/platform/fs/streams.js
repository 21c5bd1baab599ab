// Streams of a file: enough for events, `pipe`, `for await` and readline. Nothing is buffered, so a
// file is read as one chunk and written at once.

import { setImmediate } from "../../timers.js";
import { Buffer } from "../buffer.js";
import { EventEmitter } from "../events.js";
import { nextTick } from "../next-tick.js";
import { InputStream } from "../stdio.js";
import { dataOf, optionsOf } from "./arguments.js";
import { readFileSync, withFile } from "./contents.js";
import { closeSync, fstatSync, openSync, readSync, writeSync } from "./descriptors.js";

const descriptorIn = ({ fd }) => fd?.fd ?? fd;

function announceEnd(stream, error) {
  if (error) stream.emit("error", error);
  stream.emit("close");
}

function announceOpening(stream, fd) {
  stream.emit("open", fd);
  stream.emit("ready");
}

function readRange(fd, { start, end = Infinity }) {
  if (start === undefined && end === Infinity) return readFileSync(fd);
  const stats = fstatSync(fd);
  const limit = Math.min(end + 1, stats.isFile() ? stats.size : Infinity);
  const buffer = Buffer.alloc(Math.max(0, limit - (start ?? 0)));
  return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, start));
}

export class ReadStream extends InputStream {
  bytesRead = 0;
  destroyed = false;
  errored = null;
  #contents;

  constructor(path, given) {
    super(() => this.#contents);
    const options = optionsOf(given);
    this.path = path;
    if (options.encoding) this.setEncoding(options.encoding);
    setImmediate(() => this.destroyed || this.#load(options));
  }

  read(size) {
    return this.destroyed || !this.#contents ? null : super.read(size);
  }

  destroy(error) {
    if (!this.destroyed && !this.readableEnded) nextTick(announceEnd, this, error);
    this.destroyed = true;
    this.errored ??= error ?? null;
    return this;
  }

  close(callback) {
    if (callback) nextTick(callback);
    this.destroy();
  }

  async *[Symbol.asyncIterator]() {
    if (this.errored) throw this.errored;
    yield* super[Symbol.asyncIterator]();
  }

  #load(options) {
    const given = descriptorIn(options);
    try {
      withFile(given ?? this.path, options.flags, undefined, (fd) => {
        this.#contents = readRange(fd, options);
        nextTick(announceOpening, this, fd);
      });
      this.bytesRead = this.#contents.length;
      if (given !== undefined && options.autoClose !== false) closeSync(given);
    } catch (error) {
      this.destroy(error);
    }
  }
}

export class WriteStream extends EventEmitter {
  bytesWritten = 0;
  destroyed = false;
  errored = null;
  writable = true;
  writableEnded = false;
  #options;

  constructor(path, options) {
    super();
    this.path = path;
    this.#options = optionsOf(options);
    try {
      this.fd =
        descriptorIn(this.#options) ??
        openSync(path, this.#options.flags ?? "w", this.#options.mode);
      nextTick(announceOpening, this, this.fd);
    } catch (error) {
      this.destroy(error);
    }
  }

  write(chunk, encoding, callback = encoding) {
    const bytes = dataOf(chunk, typeof encoding === "string" ? encoding : this.#options.encoding);
    const { start } = this.#options;
    try {
      if (!this.writable)
        throw Object.assign(new Error("write after end"), { code: "ERR_STREAM_WRITE_AFTER_END" });
      const position = start === undefined ? null : start + this.bytesWritten;
      this.bytesWritten += writeSync(this.fd, bytes, { position });
    } catch (error) {
      this.destroy(error);
    }
    if (typeof callback === "function") nextTick(callback, this.errored);
    return this.writable;
  }

  end(...args) {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    if (args[0] !== undefined && args[0] !== null) this.write(...args);
    const wasOpen = this.writable;
    this.writable = false;
    this.writableEnded = true;
    setImmediate(() => {
      callback?.(this.errored);
      if (wasOpen && !this.destroyed) this.emit("finish");
      this.destroy();
    });
    return this;
  }

  close(callback) {
    this.end(callback);
  }

  destroy(error) {
    if (this.destroyed) return this;
    Object.assign(this, { destroyed: true, writable: false, errored: error ?? null });
    const isOpen = this.fd !== undefined && error?.code !== "EBADF";
    if (isOpen && this.#options.autoClose !== false) closeSync(this.fd);
    setImmediate(announceEnd, this, error);
    return this;
  }
}
