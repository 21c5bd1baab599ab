// Tells what kind of object a value is, as a shape for the printer:
//   label   text that stands before the braces, or alone if there is nothing to put in them
//   open, close
//   name    what is shown in brackets once the depth limit is reached
//   keys    the properties to list
//   items   a function that prints the contents that are not properties
//   isList  whether the entries may be arranged in columns

import { copyIterator, promiseResult, promiseState } from "../../host.js";
import * as types from "../util/types.js";
import { describeError } from "./errors.js";
import { countOf } from "./primitives.js";

// Finding the named properties of a list means making a string of every index.
const LONGEST_LIST_SEARCHED_FOR_KEYS = 10000;
const INDEX = /^(0|[1-9]\d*)$/;
const CLASS_SOURCE = /^class[\s{]/;
const PENDING = 0;
const REJECTED = 2;

const { propertyIsEnumerable: isEnumerable } = Object.prototype;
const { toString: functionSource } = Function.prototype;

export function describe(value, printer) {
  const prototype = Object.getPrototypeOf(value);
  if (
    prototype === Object.prototype &&
    !(Symbol.iterator in value || Symbol.toStringTag in value)
  ) {
    return { open: "{", close: "}", name: "Object", keys: keysOf(value, printer) };
  }
  if (Array.isArray(value) || types.isTypedArray(value)) return describeList(value, printer);

  const className = classNameOf(value);
  const name = titleOf(value, className);
  const shape = { open: "{", close: "}", name, keys: keysOf(value, printer) };
  if (typeof value === "function") shape.label = printer.paint(functionLabel(value), "special");
  else if (value instanceof Error) Object.assign(shape, describeError(value, shape, printer));
  else if (types.isMap(value) || types.isSet(value)) describeCollection(value, shape, printer);
  else if (!describeIterator(value, shape, printer) && !describeScalar(value, shape, printer)) {
    if (types.isArgumentsObject(value)) shape.open = "[Arguments] {";
    else if (name !== "Object") shape.open = `${name} {`;
    shape.items = internalsOf(value, printer);
  }
  return shape;
}

function keysOf(value, { settings }) {
  if (settings.showHidden) return Reflect.ownKeys(value);
  const keys = Object.keys(value);
  for (const symbol of Object.getOwnPropertySymbols(value)) {
    if (isEnumerable.call(value, symbol)) keys.push(symbol);
  }
  return keys;
}

function namedKeysOf(list, printer) {
  if (list.length > LONGEST_LIST_SEARCHED_FOR_KEYS) return [];
  const keys = keysOf(list, printer);
  const lastIndex = keys.findLastIndex((key) => typeof key === "string" && INDEX.test(key));
  return keys.slice(lastIndex + 1);
}

function classNameOf(value) {
  for (let link = Object.getPrototypeOf(value); link; link = Object.getPrototypeOf(link)) {
    const owner = Object.getOwnPropertyDescriptor(link, "constructor")?.value;
    if (typeof owner === "function" && owner.name) return String(owner.name);
  }
  return Object.getPrototypeOf(value) === null ? undefined : "Object";
}

function titleOf(value, className, size = "") {
  const tag = value[Symbol.toStringTag];
  const hasTag =
    typeof tag === "string" && tag !== "" && !isEnumerable.call(value, Symbol.toStringTag);
  if (!className) return `[${hasTag ? tag : "Object"}${size}: null prototype]`;
  return hasTag && !className.includes(tag) ? `${className}${size} [${tag}]` : className + size;
}

function describeList(list, printer) {
  const isPlain = Object.getPrototypeOf(list) === Array.prototype;
  const name = isPlain ? "Array" : (classNameOf(list) ?? "Array");
  return {
    open: isPlain ? "[" : `${titleOf(list, name, `(${list.length})`)} [`,
    close: "]",
    name,
    keys: namedKeysOf(list, printer),
    items: list.length > 0 ? () => printElements(list, printer) : undefined,
    isList: true,
  };
}

function printElements(list, printer) {
  const entries = [];
  let index = 0;
  while (index < list.length && entries.length < printer.settings.maxArrayLength) {
    if (index in list) {
      entries.push(printer.print(list[index++]));
    } else {
      const end = endOfHoles(list, index);
      entries.push(printer.paint(`<${countOf(end - index, "empty item")}>`, "undefined"));
      index = end;
    }
  }
  if (index < list.length) entries.push(`... ${countOf(list.length - index, "more item")}`);
  return entries;
}

// Goes by keys, since a sparse array can be billions long.
function endOfHoles(list, start) {
  const next = Object.keys(list).find((key) => INDEX.test(key) && Number(key) > start);
  return next === undefined ? list.length : Number(next);
}

function describeCollection(collection, shape, printer) {
  const isMap = collection instanceof Map;
  const size = Reflect.get(isMap ? Map.prototype : Set.prototype, "size", collection);
  shape.open = `${titleOf(collection, classNameOf(collection), `(${size})`)} {`;
  if (size === 0) return;
  shape.items = () => {
    const entries = [];
    for (const [key, value] of (isMap ? Map : Set).prototype.entries.call(collection)) {
      if (entries.length >= printer.settings.maxArrayLength) break;
      entries.push(isMap ? `${printer.print(key)} => ${printer.print(value)}` : printer.print(key));
    }
    if (entries.length < size) entries.push(`... ${countOf(size - entries.length, "more item")}`);
    return entries;
  };
}

/** Lists what an iterator of a Map or a Set has left, and tells whether it is one. */
function describeIterator(value, shape, printer) {
  const [copy, givesEntries] = copyIterator(value) ?? [];
  if (!copy) return false;
  const tag = copy[Symbol.toStringTag];
  shape.open = `[${givesEntries ? tag.replace("Iterator", "Entries") : tag}] {`;
  const printEntry = (entry) => `[ ${entry.map((part) => printer.print(part)).join(", ")} ]`;
  const items = [...copy];
  shape.items = () =>
    givesEntries
      ? items.slice(0, printer.settings.maxArrayLength).map(printEntry)
      : printElements(items, printer);
  return true;
}

function functionLabel(target) {
  const name = typeof target.name === "string" ? target.name : "";
  if (!CLASS_SOURCE.test(functionSource.call(target))) {
    const kind = target[Symbol.toStringTag] ?? "Function";
    return name ? `[${kind}: ${name}]` : `[${kind} (anonymous)]`;
  }
  const parent = Object.getPrototypeOf(target)?.name;
  return `[class ${name || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`;
}

/** Labels an object that stands for one value, and tells whether it is such an object. */
function describeScalar(value, shape, printer) {
  if (types.isDate(value)) {
    const text = Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString();
    shape.label = printer.paint(shape.name === "Date" ? text : `${shape.name} ${text}`, "date");
  } else if (types.isRegExp(value)) {
    shape.label = printer.paint(RegExp.prototype.toString.call(value), "regexp");
  } else if (types.isBoxedPrimitive(value)) {
    shape.label = `[${shape.name}: ${printer.print(value.valueOf())}]`;
    if (types.isStringObject(value)) shape.keys = namedKeysOf(value, printer);
  }
  return shape.label !== undefined;
}

/** The `items` of objects whose state the interpreter holds. */
function internalsOf(value, printer) {
  if (types.isPromise(value)) return () => [printPromiseState(value, printer)];
  if (types.isAnyArrayBuffer(value)) {
    return () => [
      `[Uint8Contents]: <${hexPreview(new Uint8Array(value), printer.settings.maxArrayLength)}>`,
      `[byteLength]: ${printer.print(value.byteLength)}`,
    ];
  }
  if (types.isDataView(value)) {
    const fields = ["byteLength", "byteOffset", "buffer"];
    return () => fields.map((field) => `[${field}]: ${printer.print(value[field])}`);
  }
  if (value instanceof WeakRef) return () => [printer.print(value.deref())];
  const isOpaque = types.isWeakMap(value) || types.isWeakSet(value);
  return isOpaque ? () => [printer.paint("<items unknown>", "special")] : undefined;
}

function printPromiseState(promise, printer) {
  const state = promiseState(promise);
  if (state === PENDING) return printer.paint("<pending>", "special");
  const result = printer.print(promiseResult(promise));
  return state === REJECTED ? `${printer.paint("<rejected>", "special")} ${result}` : result;
}

/** The first `limit` bytes in hexadecimal, and a count of the rest. */
export function hexPreview(bytes, limit) {
  const hex = bytes.subarray(0, limit).toHex();
  const shown = hex.replace(/..(?!$)/g, "$& ");
  return bytes.length > limit
    ? `${shown} ... ${countOf(bytes.length - limit, "more byte")}`
    : shown;
}
