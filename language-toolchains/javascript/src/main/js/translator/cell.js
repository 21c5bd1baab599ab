// Turns one of a session's calls into a script whose top-level names are properties of the global
// object. Unlike the interpreter's own `let`, `const` and `class`, those can be declared again.

import {
  isModuleSyntax,
  nameOf,
  returnFromLastBranches,
  returnsAtTopLevel,
  rewriteAsScript,
} from "./rewrite.js";
import { Edits, parseProgram } from "./syntax.js";

/** Returns `{ code }`. Node needs a function: it gets `{ expression }`, and the `names` to declare. */
export function rewriteCell(source, importsMayBeTypes = false, asFunction = false) {
  const program = parseProgram(source);
  const edits = new Edits(source);
  const returns = asFunction || returnsAtTopLevel(program);
  const links = rewriteAsScript(program, source, edits, returns, ({ local }, imported) => [
    local.name,
    imported,
    importsMayBeTypes,
  ]);
  if (asFunction) returnFromLastBranches(program, edits);
  const declarations = program.body
    .map((statement) => statement.declaration ?? statement)
    .filter(({ type, id }) => type.endsWith("Declaration") && id !== null);
  const names = declarations.flatMap((declaration) => makeGlobal(declaration, edits, returns));
  const isStrict = program.body.some(
    (statement) => isModuleSyntax(statement) || statement.directive === "use strict",
  );
  const strict = isStrict ? '"use strict";void 0;' : "";
  const start = `${strict}${names.length > 0 ? `var ${names};` : ""}`;
  const body = `${links}${reExports(program)}${renamedExports(program)}${edits}`;
  if (!returns) return { code: start + body };
  const functions = declarations
    .filter(({ type }) => type === "FunctionDeclaration")
    .map(({ id }) => `globalThis.${id.name}=${id.name};`);
  if (asFunction) {
    return { names, expression: `(async () => {${strict}${functions.join("")}${body}\n})()` };
  }
  return { code: `${start}(async () => {${functions.join("")}${body}\n})()` };
}

export const rewriteTypedCell = (source) => rewriteCell(source, true);

/** Returns the names that a declaration binds. In a function's body it becomes an assignment. */
function makeGlobal({ type, kind, start, end, id, declarations }, edits, isInFunction) {
  const keyword = isInFunction ? ";0," : "var ";
  if (type === "ClassDeclaration") {
    edits.insert(start, `${keyword}${id.name}=`);
    edits.insert(end, ";");
    return [id.name];
  }
  if (type !== "VariableDeclaration" || kind.endsWith("using")) return [];
  edits.replace(start, start + kind.length, keyword);
  for (const declarator of declarations) {
    if (!declarator.init && kind !== "var") edits.insert(declarator.end, "=void 0");
  }
  // A line that starts with a bracket did not go on from `let x`, and must not from its new ending.
  edits.insert(end, ";");
  return declarations.flatMap((declarator) => namesIn(declarator.id));
}

function namesIn(pattern) {
  if (pattern === null) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  const parts = pattern.properties ?? pattern.elements;
  return parts
    ? parts.flatMap(namesIn)
    : namesIn(pattern.value ?? pattern.left ?? pattern.argument);
}

/** A prepared program may hand on other files' functions. Its own names come before `export *`. */
function reExports(program) {
  const exporting = program.body.filter(({ type }) => type === "ExportNamedDeclaration");
  const own = exporting.flatMap(({ declaration, specifiers }) =>
    declaration
      ? (declaration.declarations ?? [declaration]).flatMap(({ id }) => namesIn(id))
      : specifiers.map(({ exported }) => nameOf(exported)),
  );
  const hidden = JSON.stringify(["default", ...own]);
  const importOf = ({ value }) => `(await import(${JSON.stringify(value)}))`;
  const quoted = (name) => JSON.stringify(nameOf(name));
  const all = program.body
    .filter(({ type, exported }) => type === "ExportAllDeclaration" && !exported)
    .map(
      ({ source }) =>
        `for(const[k,v]of Object.entries(${importOf(source)}))if(!${hidden}.includes(k))exports[k]=v;`,
    );
  const named = exporting
    .filter(({ source }) => source)
    .flatMap(({ source, specifiers }) =>
      specifiers.map(
        ({ local, exported }) =>
          `exports[${quoted(exported)}]=${importOf(source)}[${quoted(local)}];`,
      ),
    );
  return all.length + named.length === 0 ? "" : `${all.join("")}${named.join("")}void 0;`;
}

/** `export { a as b }` gives a prepared program a function named `b`. */
function renamedExports(program) {
  return program.body
    .flatMap(({ type, source, specifiers }) =>
      type === "ExportNamedDeclaration" && !source ? specifiers : [],
    )
    .filter(({ local, exported }) => ![local.name, "default"].includes(nameOf(exported)))
    .map(({ local, exported }) => {
      const name = JSON.stringify(nameOf(exported));
      return `void Object.defineProperty(exports,${name},{get:()=>${local.name},enumerable:true});`;
    })
    .join("");
}
