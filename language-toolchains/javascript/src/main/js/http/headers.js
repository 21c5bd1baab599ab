import { inspect } from "../platform/inspect/index.js";

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;

function keyOf(name) {
  if (!NAME.test(name)) throw new TypeError(`"${name}" is not a valid header name.`);
  return String(name).toLowerCase();
}

function textOf(name, value) {
  const text = String(value).trim();
  if (/[\0\r\n]/.test(text)) throw new TypeError(`The header ${name} must be one line of text.`);
  return text;
}

export class Headers {
  #values = new Map();

  constructor(init) {
    const pairs = init?.[Symbol.iterator] ? init : Object.entries(init ?? {});
    for (const [name, value] of pairs) this.append(name, value);
  }

  append(name, value) {
    const text = textOf(name, value);
    this.set(name, this.has(name) ? `${this.get(name)}, ${text}` : text);
  }

  delete(name) {
    this.#values.delete(keyOf(name));
  }

  get(name) {
    return this.#values.get(keyOf(name)) ?? null;
  }

  getSetCookie() {
    return this.get("set-cookie")?.split(/, (?=[^;,=\s]+=)/) ?? [];
  }

  has(name) {
    return this.#values.has(keyOf(name));
  }

  set(name, value) {
    this.#values.set(keyOf(name), textOf(name, value));
  }

  keys() {
    return [...this.#values.keys()].sort().values();
  }

  values() {
    return Array.from(this.keys(), (name) => this.#values.get(name)).values();
  }

  entries() {
    return Array.from(this.keys(), (name) => [name, this.#values.get(name)]).values();
  }

  forEach(visit, receiver) {
    for (const [name, value] of this) visit.call(receiver, value, name, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  [inspect.custom](_depth, options) {
    return `Headers ${inspect(Object.fromEntries(this), options)}`;
  }
}
