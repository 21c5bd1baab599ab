// From core-js, which takes 0.4 MB of heap where whatwg-url takes 2.7 MB, and is twice as fast.

import StandardUrl from "core-js-pure/stable/url/index.js";
import URLSearchParams from "core-js-pure/stable/url-search-params/index.js";
import { forwarded, part } from "../lazy.js";
import { inspect } from "./inspect/index.js";
import { process } from "./process.js";
import { defineHidden } from "./properties.js";

const HREF = Symbol("href");
const SHOWN_PROPERTIES = [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "searchParams",
  "hash",
];

/** Adds the error and the printed form that Node has. */
export class URL extends StandardUrl {
  constructor(input, base = undefined) {
    try {
      super(input, base);
    } catch {
      throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input });
    }
    // `assert` compares own properties, and without one would find any two URLs equal.
    Object.defineProperty(this, HREF, { enumerable: true, get: () => this.href });
  }

  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  [inspect.custom](depth, options) {
    if (depth < 0) return "[URL]";
    const shown = Object.fromEntries(SHOWN_PROPERTIES.map((key) => [key, this[key]]));
    return `URL ${inspect(shown, options)}`;
  }
}

defineHidden(URLSearchParams.prototype, {
  [inspect.custom](_depth, options) {
    const pairs = Array.from(this, (pair) =>
      pair.map((text) => inspect(text, options)).join(" => "),
    );
    if (pairs.length === 0) return "URLSearchParams {}";
    const line = pairs.join(", ");
    if (line.length <= options.breakLength) return `URLSearchParams { ${line} }`;
    return `URLSearchParams {\n  ${pairs.join(",\n  ")} }`;
  },
});

function fileURLToPath(location) {
  const { protocol, host, pathname } = new URL(location);
  if (protocol !== "file:" || host !== "" || /%2f/i.test(pathname)) {
    throw new TypeError(`${location} is not the URL of a local file`);
  }
  return decodeURIComponent(pathname);
}

function pathToFileURL(path) {
  const absolute = path.startsWith("/") ? path : `${process.cwd()}/${path}`;
  return new URL(`file://${encodeURI(absolute).replace(/[?#]/g, encodeURIComponent)}`);
}

function format(url, options) {
  if (url instanceof URL && options === undefined) return url.href;
  return part("legacy-url").format(url, options);
}

export { URLSearchParams };

export const urlModule = {
  URL,
  URLSearchParams,
  fileURLToPath,
  format,
  pathToFileURL,
  ...forwarded(
    "legacy-url",
    "domainToASCII domainToUnicode parse resolve resolveObject urlToHttpOptions",
  ),
};
