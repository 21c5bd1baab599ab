import { AbortSignal } from "../platform/abort.js";
import { Body, contentOf, hasContent } from "./body.js";
import { Headers } from "./headers.js";

export class Request extends Body {
  constructor(resource, init) {
    const base = resource instanceof Request ? resource : undefined;
    const headers = new Headers(init?.headers ?? base?.headers);
    super(init?.body ?? (base && contentOf(base)), headers);
    this.method = String(init?.method ?? base?.method ?? "GET").toUpperCase();
    this.url = base?.url ?? String(resource);
    this.headers = headers;
    this.redirect = init?.redirect ?? base?.redirect ?? "follow";
    this.signal = init?.signal ?? base?.signal ?? new AbortSignal();
    if (hasContent(this) && ["GET", "HEAD"].includes(this.method)) {
      throw new TypeError(`A ${this.method} request cannot have a body. Give it a method.`);
    }
  }

  clone() {
    return new Request(this);
  }
}
