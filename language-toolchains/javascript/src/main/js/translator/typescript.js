// Removes types, and compiles enums and parameter properties. Every line keeps its number.

import { transform } from "sucrase/dist/esm/index.js";
import { parse } from "sucrase/dist/esm/parser/index.js";
import { TokenType } from "sucrase/dist/esm/parser/tokenizer/types.js";

const OPTIONS = { transforms: ["typescript"], disableESTransforms: true };

/** Returns `{ code }`. */
export function stripTypes(source, options = OPTIONS) {
  if (/\b(?:namespace|module)\s/.test(source)) refuseNamespacesWithValues(source);
  // Finding unused imports takes a pass of its own.
  const keepUnusedImports = !source.includes("import") && !source.includes("export");
  return { code: transform(source, { keepUnusedImports, ...options }).code };
}

/** The same for a main program, which may be one function without a name. */
export function stripProgramTypes(source, options = OPTIONS) {
  try {
    return stripTypes(source, options);
  } catch (error) {
    try {
      return stripTypes(`(${source.trimEnd().replace(/;$/, "")}\n)`, options);
    } catch {
      throw error;
    }
  }
}

/** The same for one of a session's calls, whose imports a later one may use. */
export const stripCellTypes = (source) =>
  stripProgramTypes(source, { ...OPTIONS, keepUnusedImports: true });

const tokensOf = (source) => parse(source, false, true, false).tokens;

/** Sucrase takes every namespace for a type, and would drop its code without a word. */
function refuseNamespacesWithValues(source) {
  const tokens = tokensOf(source);
  const textAt = (at) => source.slice(tokens[at]?.start ?? 0, tokens[at]?.end ?? 0);
  for (let at = 0; at < tokens.length; at++) {
    if (!tokens[at].isType || !/^(?:namespace|module|global)$/.test(textAt(at))) continue;
    let open = at + 1;
    if (textAt(at) !== "global") {
      open++;
      while (textAt(open) === ".") open += 2;
    }
    const isNamed = open === at + 1 || /^[^\s:?(<,;=|&]/.test(textAt(at + 1));
    if (!isNamed || tokens[open]?.type !== TokenType.braceL) continue;
    const close = closingBrace(tokens, open);
    if (textAt(at - 1) === "declare") {
      at = close;
    } else if (
      textAt(at) !== "global" &&
      hasValues(source.slice(tokens[open].end, tokens[close].start))
    ) {
      const message = `The namespace ${textAt(at + 1)} holds values, which this sandbox cannot run. Use a plain object or a module; a namespace may hold only types.`;
      const line = source.slice(0, tokens[at].start).split("\n").length;
      throw Object.assign(new SyntaxError(message), { loc: { line } });
    }
  }
}

function closingBrace(tokens, open) {
  for (let at = open, depth = 0; ; at++) {
    const { type } = tokens[at];
    if (type === TokenType.braceL || type === TokenType.dollarBraceL) depth++;
    else if (type === TokenType.braceR && --depth === 0) return at;
  }
}

const hasValues = (body) =>
  tokensOf(body).some(
    ({ isType, type }) => !isType && type !== TokenType.semi && type !== TokenType.eof,
  );
