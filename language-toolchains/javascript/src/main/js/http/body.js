// What Request and Response share.

import { part } from "../lazy.js";
import { bytesOf, concatBytes } from "../platform/bytes.js";
import { TextDecoder, TextEncoder } from "../platform/text-encoding.js";
import { URLSearchParams } from "../platform/url.js";

/** What another body can be made from, without using this one up. Null if it has none. */
export let contentOf;

export let hasContent;

const encoded = (chunk) =>
  typeof chunk === "string" ? new TextEncoder().encode(chunk) : bytesOf("body", chunk);

/** Returns the content, and the type that goes with it. */
function extract(source) {
  if (source === undefined || source === null) return [null];
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return [encoded(source).slice()];
  const kind = source[Symbol.toStringTag];
  if (kind === "Blob" || kind === "File") return [source.stream(), source.type];
  if (kind === "FormData") return part("blob").encodeForm(source);
  if (source[Symbol.asyncIterator]) return [source];
  const type =
    source instanceof URLSearchParams ? "application/x-www-form-urlencoded" : "text/plain";
  return [encoded(String(source)), `${type};charset=UTF-8`];
}

export class Body {
  /** Null, bytes, or what gives chunks of them. */
  #content;
  #isUsed = false;

  static {
    hasContent = (body) => body.#content !== null;
    contentOf = (body) => {
      if (body.bodyUsed) throw new TypeError("The body has already been read. Clone it first.");
      if (body.#content === null || body.#content instanceof Uint8Array) return body.#content;
      const [own, copy] = body.body.tee();
      body.#content = own;
      return copy;
    };
  }

  /** Gives `headers` the content type that goes with `source`, unless they have one. */
  constructor(source, headers) {
    const [content, type] = extract(source);
    this.#content = content;
    if (type && !headers.has("content-type")) headers.set("content-type", type);
  }

  get body() {
    if (this.#content !== null && !this.#content.getReader) {
      const chunks = this.#content instanceof Uint8Array ? [this.#content] : this.#content;
      this.#content = part("web-streams").ReadableStream.from(chunks);
    }
    return this.#content;
  }

  get bodyUsed() {
    return this.#isUsed || this.#content?.locked === true;
  }

  async bytes() {
    if (this.bodyUsed) throw new TypeError("The body has already been read. Clone it first.");
    this.#isUsed = this.#content !== null;
    if (this.#content === null || this.#content instanceof Uint8Array)
      return this.#content ?? new Uint8Array();
    return concatBytes(await Array.fromAsync(this.#content, encoded));
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async text() {
    return new TextDecoder().decode(await this.bytes());
  }

  async json() {
    return JSON.parse(await this.text());
  }

  async blob() {
    const { Blob } = part("blob");
    return new Blob([await this.bytes()], { type: this.headers.get("content-type") ?? "" });
  }

  async formData() {
    return part("blob").decodeForm(await this.bytes(), this.headers.get("content-type") ?? "");
  }
}
