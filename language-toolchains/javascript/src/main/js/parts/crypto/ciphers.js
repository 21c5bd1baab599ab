// `createCipheriv` and `createDecipheriv`. The library converts whole messages, and Node's pieces.

import { Transform } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { cbc, cfb, ctr, ecb, gcm } from "@noble/ciphers/aes.js";
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { copyOf } from "../../platform/hash.js";
import { coded } from "./errors.js";

const BLOCK_BYTES = 16;
const NOTHING = Buffer.alloc(0);

/** For a mode that converts whole blocks, and so holds some input back until the end. */
class BlockMode {
  pads = true;
  #held = NOTHING;

  constructor(convertBlocks, isEncrypting) {
    Object.assign(this, { convertBlocks, isEncrypting });
  }

  update(bytes) {
    const all = Buffer.concat([this.#held, bytes]);
    const mayEndInPadding = !this.isEncrypting && this.pads && all.length > 0;
    const kept = all.length % BLOCK_BYTES || (mayEndInPadding ? BLOCK_BYTES : 0);
    this.#held = all.subarray(all.length - kept);
    return all.length === kept ? NOTHING : this.convertBlocks(all.subarray(0, all.length - kept));
  }

  final() {
    const missing = BLOCK_BYTES - this.#held.length;
    if (this.pads && this.isEncrypting)
      return this.convertBlocks(Buffer.concat([this.#held, Buffer.alloc(missing, missing)]));
    if (missing !== (this.pads ? 0 : BLOCK_BYTES))
      throw coded("ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH", "wrong final block length");
    if (!this.pads) return NOTHING;
    const block = this.convertBlocks(this.#held);
    const count = block.at(-1);
    if (count < 1 || count > BLOCK_BYTES || block.subarray(-count).some((byte) => byte !== count))
      throw coded("ERR_OSSL_BAD_DECRYPT", "bad decrypt");
    return block.subarray(0, -count);
  }
}

/** For a mode that adds a key stream to the message, which is what it makes of zeros. */
class StreamMode {
  associated = [];
  tag;
  #stream = NOTHING;
  #plain = [];
  #length = 0;

  constructor(encrypt, isEncrypting, tagBytes) {
    Object.assign(this, { encrypt, isEncrypting, tagBytes });
  }

  update(bytes) {
    const start = this.#length;
    this.#length += bytes.length;
    if (this.#length > this.#stream.length)
      this.#stream = this.encrypt(new Uint8Array(this.#length + start)).subarray(
        0,
        this.#length + start,
      );
    const output = bytes.map((byte, index) => byte ^ this.#stream[start + index]);
    if (this.tagBytes) this.#plain.push(this.isEncrypting ? bytes : output);
    return output;
  }

  final() {
    if (!this.tagBytes) return NOTHING;
    const tag = Buffer.from(
      this.encrypt(Buffer.concat(this.#plain), Buffer.concat(this.associated)).subarray(
        this.#length,
      ),
    );
    if (this.isEncrypting) this.tag = tag.subarray(0, this.tagBytes);
    else if (!(this.tag?.length >= 4 && tag.subarray(0, this.tag.length).equals(this.tag)))
      throw new Error("Unsupported state or unable to authenticate data");
    return NOTHING;
  }
}

const convertWith = (cipher, isEncrypting, bytes) =>
  cipher[isEncrypting ? "encrypt" : "decrypt"](new Uint8Array(bytes));

/** Each block's vector is the last block of cipher text. */
function chained(mode, key, first, isEncrypting) {
  let iv = first;
  return (blocks) => {
    const output = convertWith(mode(key, iv, { disablePadding: true }), isEncrypting, blocks);
    iv = new Uint8Array((isEncrypting ? output : blocks).subarray(-BLOCK_BYTES));
    return output;
  };
}

/** CFB gives a byte for each byte, from the blocks before it. */
function feedback(key, iv, isEncrypting) {
  const all = [];
  let given = 0;
  return {
    update(bytes) {
      all.push(bytes);
      const output = convertWith(cfb(key, iv), isEncrypting, Buffer.concat(all)).subarray(given);
      given += output.length;
      return output;
    },
    final: () => NOTHING,
  };
}

const sealed = (mode) => (key, iv, isEncrypting, tagBytes) =>
  new StreamMode(
    (plain, associated) => mode(key, iv, associated).encrypt(new Uint8Array(plain)),
    isEncrypting,
    tagBytes,
  );

/** Each mode's length of vector, if it has just one, and its maker. */
const AES_MODES = {
  cbc: [
    16,
    (key, iv, isEncrypting) => new BlockMode(chained(cbc, key, iv, isEncrypting), isEncrypting),
  ],
  cfb: [16, feedback],
  ctr: [
    16,
    (key, iv, isEncrypting) => new StreamMode((plain) => ctr(key, iv).encrypt(plain), isEncrypting),
  ],
  ecb: [
    0,
    (key, _iv, isEncrypting) =>
      new BlockMode(
        (blocks) => convertWith(ecb(key, { disablePadding: true }), isEncrypting, blocks),
        isEncrypting,
      ),
  ],
  gcm: [undefined, sealed(gcm)],
};

const CIPHERS = new Map([
  ...[128, 192, 256].flatMap((bits) => [
    ...Object.entries(AES_MODES).map(([name, mode]) => [
      `aes-${bits}-${name}`,
      [bits / 8, ...mode],
    ]),
    [`aes${bits}`, [bits / 8, ...AES_MODES.cbc]],
  ]),
  ["chacha20-poly1305", [32, 12, sealed(chacha20poly1305)]],
]);

class Cipher extends Transform {
  #mode;
  #decoder;

  constructor(isEncrypting, name, givenKey, givenIv, options) {
    super();
    const [keyBytes, ivBytes, makeMode] = CIPHERS.get(`${name}`.toLowerCase()) ?? [];
    if (!makeMode)
      throw coded(
        "ERR_CRYPTO_UNKNOWN_CIPHER",
        `Unknown cipher. Use one of ${getCiphers().join(", ")}.`,
      );
    const [key, iv] = [copyOf("key", givenKey), copyOf("iv", givenIv ?? "")].map(
      (bytes) => new Uint8Array(bytes),
    );
    if (ivBytes === undefined ? iv.length === 0 : iv.length !== ivBytes)
      throw coded("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector", TypeError);
    if (key.length !== keyBytes)
      throw coded("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length", RangeError);
    this.#mode = makeMode(key, iv, isEncrypting, options?.authTagLength ?? BLOCK_BYTES);
  }

  update(data, inputEncoding, outputEncoding) {
    return this.#encode(
      this.#mode.update(copyOf("data", data, inputEncoding)),
      outputEncoding,
      "write",
    );
  }

  final(outputEncoding) {
    return this.#encode(this.#mode.final(), outputEncoding, "end");
  }

  setAutoPadding(pads = true) {
    this.#mode.pads = pads;
    return this;
  }

  setAAD(data) {
    this.#mode.associated.push(copyOf("buffer", data));
    return this;
  }

  setAuthTag(tag, encoding) {
    this.#mode.tag = Buffer.from(copyOf("buffer", tag, encoding));
    return this;
  }

  getAuthTag() {
    if (!this.#mode.tag)
      throw coded("ERR_CRYPTO_INVALID_STATE", "Invalid state for operation getAuthTag");
    return this.#mode.tag;
  }

  _transform(chunk, _encoding, done) {
    done(null, this.update(chunk));
  }

  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    done();
  }

  #encode(bytes, encoding, step) {
    if (!encoding || encoding === "buffer") return Buffer.from(bytes);
    this.#decoder ??= new StringDecoder(encoding);
    return this.#decoder[step](Buffer.from(bytes));
  }
}

export const getCiphers = () => [...CIPHERS.keys()];
export const createCipheriv = (...args) => new Cipher(true, ...args);
export const createDecipheriv = (...args) => new Cipher(false, ...args);
