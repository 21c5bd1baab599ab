// Node's `util.inspect`. The port on npm, node-inspect-extracted, is wrong under QuickJS (errors
// lose their message and every promise is pending) and takes 2 s over an array of 300,000 numbers.

import { describe } from "./describe.js";
import { layOut } from "./layout.js";
import { formatKey, formatPrimitive } from "./primitives.js";
import { paintPlain, paintWithColor } from "./terminal.js";

const CUSTOM = Symbol.for("nodejs.util.inspect.custom");
const INDENT = 2;

export function inspect(value, options, depth, colors) {
  const given = typeof options === "boolean" ? { showHidden: options } : options;
  const settings = { ...inspect.defaultOptions, ...given };
  if (depth !== undefined) settings.depth = depth;
  if (colors !== undefined) settings.colors = colors;
  settings.depth ??= Infinity;
  settings.maxArrayLength ??= Infinity;
  settings.maxStringLength ??= Infinity;
  return new Printer(settings).print(value);
}

inspect.custom = CUSTOM;
inspect.defaultOptions = {
  breakLength: 80,
  colors: false,
  compact: 3,
  customInspect: true,
  depth: 2,
  getters: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  numericSeparator: false,
  showHidden: false,
  sorted: false,
};

/** One walk over a value. */
class Printer {
  /** The objects that enclose the value being printed. */
  ancestors = [];
  /** The number given to each object that turned out to contain itself. */
  cycles = undefined;
  /** The nesting level of the object opened last, from which layout tells how deep a subtree is. */
  latestLevel = 0;

  constructor(settings) {
    this.settings = settings;
    this.paint = settings.colors ? paintWithColor : paintPlain;
  }

  get indentation() {
    return this.ancestors.length * INDENT;
  }

  print(value) {
    if (value === null || (typeof value !== "object" && typeof value !== "function")) {
      return formatPrimitive(value, this);
    }
    if (this.settings.customInspect && hasCustomInspector(value)) {
      const shown = this.callCustomInspector(value);
      if (typeof shown === "string") return this.indent(shown);
      if (shown !== value) return this.print(shown);
    }
    return this.ancestors.includes(value) ? this.printCycle(value) : this.printObject(value);
  }

  /** Moves the later lines of a text under the current nesting. */
  indent(text) {
    return text.replaceAll("\n", `\n${" ".repeat(this.indentation)}`);
  }

  callCustomInspector(value) {
    const depth = this.settings.depth - this.ancestors.length;
    return value[CUSTOM](depth, { ...this.settings, depth, stylize: this.paint }, inspect);
  }

  printCycle(value) {
    this.cycles ??= new Map();
    if (!this.cycles.has(value)) this.cycles.set(value, this.cycles.size + 1);
    return this.paint(`[Circular *${this.cycles.get(value)}]`, "special");
  }

  printObject(value) {
    const shape = describe(value, this);
    if (shape.keys.length === 0 && !shape.items) return shape.label || shape.open + shape.close;
    const level = this.ancestors.length;
    if (level > this.settings.depth) {
      return this.paint(shape.name.startsWith("[") ? shape.name : `[${shape.name}]`, "special");
    }

    this.ancestors.push(value);
    this.latestLevel = level;
    let entries = shape.items ? shape.items() : [];
    const properties = shape.keys.map((key) => this.printProperty(value, key));
    this.ancestors.pop();

    const { sorted } = this.settings;
    const order = sorted === true ? undefined : sorted;
    if (sorted && shape.isList) properties.sort(order);
    entries = entries.concat(properties);
    if (sorted && !shape.isList) entries.sort(order);

    const cycle = this.cycles?.get(value);
    const reference = cycle ? `${this.paint(`<ref *${cycle}>`, "special")} ` : "";
    const label = shape.label ? `${reference}${shape.label} ` : reference;
    return layOut(value, shape, label, entries, this);
  }

  printProperty(owner, key) {
    const property = Object.getOwnPropertyDescriptor(owner, key) ?? {
      value: owner[key],
      enumerable: true,
    };
    const name = formatKey(key, property.enumerable, this);
    if (!property.get && !property.set) return `${name}: ${this.print(property.value)}`;
    if (!property.get) return `${name}: ${this.paint("[Setter]", "special")}`;
    const kind = property.set ? "Getter/Setter" : "Getter";
    if (!this.settings.getters) return `${name}: ${this.paint(`[${kind}]`, "special")}`;
    const value = owner[key];
    const isObject = typeof value === "object" && value !== null;
    const shown = this.print(value);
    return isObject ? `${name}: [${kind}] ${shown}` : `${name}: [${kind}: ${shown}]`;
  }
}

// A prototype carries the inspector of its instances, which would fail on the prototype itself.
function hasCustomInspector(value) {
  return typeof value[CUSTOM] === "function" && value.constructor?.prototype !== value;
}
