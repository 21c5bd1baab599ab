import { Body, contentOf } from "./body.js";
import { Headers } from "./headers.js";

export class Response extends Body {
  constructor(body, init) {
    const headers = new Headers(init?.headers);
    super(body, headers);
    this.status = init?.status ?? 200;
    this.statusText = init?.statusText ?? "";
    this.ok = this.status >= 200 && this.status < 300;
    this.headers = headers;
    this.url = "";
    this.redirected = false;
  }

  static json(value, init) {
    const headers = new Headers(init?.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  clone() {
    const { url, redirected } = this;
    return Object.assign(new Response(contentOf(this), this), { url, redirected });
  }
}
