// `node:stream`, from Node's own copy on npm, which leaves out the bridges to web streams.

import Stream from "readable-stream/lib/ours/browser.js";
import { StringDecoder } from "string_decoder/lib/string_decoder.js";
import { part } from "../lazy.js";

const { Duplex, Readable, Transform, Writable, finished, promises } = Stream;

const webStreams = () => part("web-streams");

function webWritableOf(writable) {
  const settle = (start) =>
    new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
  return new (webStreams().WritableStream)({
    start: (controller) => void writable.on("error", (error) => controller.error(error)),
    write: (chunk) => settle((done) => writable.write(chunk, done)),
    close: () => settle((done) => writable.end(done)),
    abort: (reason) => void writable.destroy(reason),
  });
}

function writableOfWeb(stream, options) {
  const writer = stream.getWriter();
  const settle = (promise, done) => promise.then(() => done(), done);
  return new Writable({
    ...options,
    write: (chunk, _encoding, done) => settle(writer.write(chunk), done),
    final: (done) => settle(writer.close(), done),
  });
}

Readable.fromWeb = (stream, options) => Readable.from(stream, { objectMode: false, ...options });
Readable.toWeb = (readable) => webStreams().ReadableStream.from(readable);
Writable.fromWeb = writableOfWeb;
Writable.toWeb = webWritableOf;
Duplex.fromWeb = ({ readable, writable }, options) =>
  Duplex.from({
    readable: Readable.fromWeb(readable, options),
    writable: writableOfWeb(writable, options),
  });
Duplex.toWeb = (duplex) => ({ readable: Readable.toWeb(duplex), writable: webWritableOf(duplex) });

/** Makes a Transform of an object that has `update`, and `digest` or `final`. */
export function turnIntoStream(hash) {
  const { update, digest, copy } = hash;
  Object.setPrototypeOf(
    hash,
    Object.assign(Object.create(Transform.prototype), { update, digest, copy }),
  );
  Transform.call(hash, {
    transform(chunk, _encoding, done) {
      hash.update(chunk);
      done();
    },
    flush(done) {
      const result = hash.digest();
      // Node lets a program ask for it again after the stream has given it.
      hash.digest = (encoding) => (encoding ? result.toString(encoding) : result);
      done(null, result);
    },
  });
  return hash;
}

const buffer = async (stream) =>
  Buffer.concat(await Array.fromAsync(stream, (chunk) => Buffer.from(chunk)));
const text = async (stream) => new TextDecoder().decode(await buffer(stream));

const consumers = {
  arrayBuffer: async (stream) => new Uint8Array(await buffer(stream)).buffer,
  blob: async (stream) => new (part("blob").Blob)([await buffer(stream)]),
  buffer,
  json: async (stream) => JSON.parse(await text(stream)),
  text,
};

export const modules = {
  stream: Object.assign(Stream.Stream, { finished }),
  "stream/consumers": consumers,
  "stream/promises": promises,
  string_decoder: { StringDecoder },
};
