import { Parser } from "acorn";

const OPTIONS = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
};

/** A scope's names, of which the parser asks only whether one is among them. */
class Names extends Set {
  push(name) {
    this.add(name);
  }

  indexOf(name) {
    return this.has(name) ? 0 : -1;
  }
}

/** Avoids two searches that would make parsing take the square of a program's length. */
class LinearParser extends Parser {
  constructor(...settings) {
    super(...settings);
    Object.assign(this.currentScope(), {
      var: new Names(),
      lexical: new Names(),
      functions: new Names(),
    });
  }

  /** For each function, QuickJS would try a pattern on all the text after it. It checks strictness itself. */
  strictDirective() {
    return false;
  }
}

/** Parses a program that may mix the syntax of scripts, modules and function bodies. */
export const parseProgram = (source) => LinearParser.parse(source, OPTIONS);

export const isFunction = (node) =>
  /^(?:Arrow)?Function(?:Declaration|Expression)$/.test(node.type);

/** Calls `visit` on each node, and goes on into those for which it returns true. */
export function walk(node, visit) {
  if (!visit(node)) return;
  for (const key in node) {
    const child = node[key];
    if (Array.isArray(child)) {
      for (const element of child) if (element) walk(element, visit);
    } else if (typeof child?.type === "string") {
      walk(child, visit);
    }
  }
}

/** Changes to a text that leave every line at its number. They must not overlap. */
export class Edits {
  #source;
  #edits = [];

  constructor(source) {
    this.#source = source;
  }

  insert(at, text) {
    this.replace(at, at, text);
  }

  replace(start, end, text) {
    const lineBreaks = this.#source.slice(start, end).replace(/[^\r\n]/g, "");
    this.#edits.push({ start, end, text: text + lineBreaks });
  }

  toString() {
    const pieces = [];
    let at = 0;
    for (const { start, end, text } of this.#edits.sort((a, b) => a.start - b.start)) {
      pieces.push(this.#source.slice(at, start), text);
      at = Math.max(at, end);
    }
    return pieces.join("") + this.#source.slice(at);
  }
}
