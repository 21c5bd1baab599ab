// Turns a main program into a script, which is the one form that has a last expression.

import { Edits, isFunction, parseProgram, walk } from "./syntax.js";

/** Whether a program ends in a "value", a "call" that may be for its effect, or a "statement". */
export function endingOf(source) {
  const program = parseProgram(source);
  const last = lastStatementOf(program);
  const isLoneFunction = program.body.length === 1 && isFunction(last);
  const exportsValue = program.body.some(({ type }) => type === "ExportDefaultDeclaration");
  if (isLoneFunction || exportsValue || returnsAtTopLevel(program)) return "value";
  if (last?.type !== "ExpressionStatement" || last.directive === "use strict") return "statement";
  const { type, left } = last.expression;
  const isModuleExports = left?.object?.name === "module" && isFunction(last.expression.right);
  if (type === "AssignmentExpression" && !isModuleExports) return "statement";
  return /^(?:Call|New|Await)Expression$/.test(type) ? "call" : "value";
}

/** Returns `{ code }`, without `import`, `export` or top-level `return`. Node needs it as a function. */
export function rewriteProgram(source, asFunction = false) {
  const program = parseProgram(source);
  const edits = new Edits(source);
  const returns = asFunction || returnsAtTopLevel(program);
  const links = rewriteAsScript(program, source, edits, returns, ({ local }, imported) => [
    linkedNameOf(local.name),
    imported,
  ]);
  if (asFunction) returnFromLastBranches(program, edits);
  const strict = program.body.some(isModuleSyntax) ? '"use strict";void 0;' : "";
  const body = strict + scoped(program, links, edits);
  return { code: returns ? `(async () => {${body}\n})()` : body };
}

/**
 * Edits module syntax away. Returns the code that links the imports. In a function's body, the last
 * expression is returned. `bindingOf` gives what `link` takes for one imported name.
 */
export function rewriteAsScript(program, source, edits, returns, bindingOf) {
  const links = [];
  const last = lastStatementOf(program);
  if (returns && last?.type === "ExpressionStatement") edits.insert(last.start, ";return ");
  for (const statement of program.body.filter(isModuleSyntax)) {
    if (statement.source) links.push(linkFor(statement, bindingOf));
    rewriteModuleSyntax(statement, edits);
  }
  if (source.includes("import.meta")) rewriteImportMeta(program, edits);
  return links.join("");
}

/** To the interpreter, a last `if` or `try` has the value of the branch that ran. */
export function returnFromLastBranches(program, edits) {
  if (!returnsAtTopLevel(program)) returnFromBranches(lastStatementOf(program), edits);
}

function returnFromBranches(statement, edits) {
  const { type, body, consequent, alternate, block, handler } = statement ?? {};
  const branches =
    type === "BlockStatement"
      ? [lastStatementOf({ body })]
      : [consequent, alternate, block, handler?.body];
  for (const branch of branches) {
    if (branch?.type === "ExpressionStatement") {
      edits.insert(branch.start, "{return ");
      edits.insert(branch.end, "}");
    } else if (branch) {
      returnFromBranches(branch, edits);
    }
  }
}

/**
 * Imports become globals. One that has a built-in's name must not replace it for every module, so
 * it is linked under another name, and is a constant of a block around the program.
 */
function scoped(program, links, edits) {
  const hiding = program.body
    .flatMap(({ type, specifiers }) => (type === "ImportDeclaration" ? specifiers : []))
    .map(({ local }) => local.name)
    .filter(isBuiltinName);
  const constants = hiding.map((name) => `const ${name} = ${linkedNameOf(name)};`).join("");
  return constants ? `${links}{${constants}${edits}\n}` : links + edits;
}

const isBuiltinName = (name) =>
  name in globalThis || /^set(?:Timeout|Interval|Immediate)$/.test(name);

const linkedNameOf = (name) => (isBuiltinName(name) ? `__imported_${name}` : name);

export const isModuleSyntax = (statement) =>
  /^(?:Import|Export)\w*Declaration$/.test(statement.type);

const lastStatementOf = (program) => program.body.findLast(({ type }) => type !== "EmptyStatement");

export const nameOf = (node) => node.name ?? node.value;

export function returnsAtTopLevel(program) {
  let returns = false;
  walk(program, (node) => {
    returns ||= node.type === "ReturnStatement";
    return !isFunction(node) && !/Expression|VariableDeclaration|Class/.test(node.type);
  });
  return returns;
}

function linkFor({ type, source, specifiers }, bindingOf) {
  const importedBy = {
    ImportDefaultSpecifier: () => "default",
    ImportNamespaceSpecifier: () => "*",
    ImportSpecifier: ({ imported }) => nameOf(imported),
  };
  const bindings =
    type === "ImportDeclaration"
      ? specifiers.map((specifier) => bindingOf(specifier, importedBy[specifier.type](specifier)))
      : [];
  return `await __cloche.link(${JSON.stringify(source.value)},${JSON.stringify(bindings)});`;
}

function rewriteModuleSyntax(statement, edits) {
  const { type, start, end, declaration, specifiers } = statement;
  if (!declaration) {
    const byDefault = specifiers?.find(
      ({ exported }) => exported && nameOf(exported) === "default",
    );
    const isLocal = byDefault && !statement.source;
    edits.replace(start, end, isLocal ? `;__cloche.exportDefault(${byDefault.local.name});` : ";");
  } else if (type === "ExportNamedDeclaration") {
    edits.replace(start, declaration.start, ";");
  } else if (declaration.id && declaration.type.endsWith("Declaration")) {
    edits.replace(start, declaration.start, ";");
    edits.insert(end, `;__cloche.exportDefault(${declaration.id.name});`);
  } else {
    edits.replace(start, declaration.start, ";__cloche.exportDefault((");
    edits.replace(declaration.end, end, "));");
  }
}

function rewriteImportMeta(program, edits) {
  walk(program, (node) => {
    const isMeta = node.type === "MetaProperty" && node.meta.name === "import";
    if (isMeta) edits.replace(node.start, node.end, "__cloche.meta");
    return true;
  });
}
