// `fetch` and its classes. The binding of that name makes the request, and decides whether to.

import { callHost } from "../bindings.js";
import { defineHidden, restoreNames } from "../platform/properties.js";
import { hasContent } from "./body.js";
import { Headers } from "./headers.js";
import { Request } from "./request.js";
import { Response } from "./response.js";

export function installFetch() {
  restoreNames({ Headers, Request, Response });
  defineHidden(globalThis, { Headers, Request, Response, fetch });
}

async function fetch(resource, init) {
  const request = new Request(resource, init);
  const { url, method, redirect, signal } = request;
  signal.throwIfAborted();
  const sent = {
    url,
    method,
    headers: Object.fromEntries(request.headers),
    body: hasContent(request) ? await request.bytes() : null,
    redirect: redirect === "error" ? "manual" : redirect,
  };
  const reply = await callHost("fetch", [sent], signal);
  if (redirect === "error" && [301, 302, 303, 307, 308].includes(reply.status)) {
    throw new TypeError('The server redirected, and redirect is "error".');
  }
  const response = new Response(reply.body, reply);
  return Object.assign(response, { url: reply.url || url, redirected: reply.redirected });
}
