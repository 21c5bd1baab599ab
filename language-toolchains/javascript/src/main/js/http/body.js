// What Request and Response share. A body is held whole, as there are no streams.

import { unavailable } from "../platform/absent.js";
import { bytesOf } from "../platform/bytes.js";
import { TextDecoder, TextEncoder } from "../platform/text-encoding.js";
import { URLSearchParams } from "../platform/url.js";

/** The bytes of a request or a response, or null, without using them up. */
export let contentOf;

export class Body {
  #content;
  #isUsed = false;

  static {
    contentOf = (body) => {
      if (body.#isUsed) throw new TypeError("The body has already been read. Clone it first.");
      return body.#content;
    };
  }

  /** Gives `headers` the content type that goes with `source`, unless they have one. */
  constructor(source, headers) {
    if (source === undefined || source === null) {
      this.#content = null;
    } else if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
      this.#content = bytesOf("body", source).slice();
    } else {
      this.#content = new TextEncoder().encode(String(source));
      const isForm = source instanceof URLSearchParams;
      const type = isForm ? "application/x-www-form-urlencoded" : "text/plain";
      if (!headers.has("content-type")) headers.set("content-type", `${type};charset=UTF-8`);
    }
  }

  get body() {
    if (this.#content === null) return null;
    throw unavailable("A body as a stream", "Use text(), json() or bytes().");
  }

  get bodyUsed() {
    return this.#isUsed;
  }

  async bytes() {
    const content = contentOf(this);
    this.#isUsed = content !== null;
    return content ?? new Uint8Array();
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
    throw unavailable("Blob", "Use bytes() or arrayBuffer().");
  }
}
