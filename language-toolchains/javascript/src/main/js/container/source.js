// A job's source, as Node can run it.

import { syntaxError } from "../error-report.js";
import { mainFile } from "../main-file.js";
import { isFunction, parseProgram } from "../translator/syntax.js";
import { stripCellTypes, stripProgramTypes } from "../translator/typescript.js";

export const isTypeScript = (job) => job.language === "typescript";

/** A program that is one function becomes its own default export. */
export function sourceOf(job) {
  const code = job.code.replace(/^(\s*)#!/, "$1//");
  const strip = job.isCell ? stripCellTypes : stripProgramTypes;
  const source = isTypeScript(job) ? parsing(() => strip(code).code) : code;
  const expression = `(${source.trimEnd().replace(/;$/, "")}\n)`;
  try {
    const { body } = parseProgram(expression);
    return body.length === 1 && isFunction(body[0].expression)
      ? `export default ${expression}`
      : source;
  } catch {
    return source;
  }
}

export function parsing(task) {
  try {
    return task();
  } catch ({ message, loc }) {
    throw syntaxError(message.replace(/ \(\d+:\d+\)$/, ""), mainFile.name, loc?.line ?? 1);
  }
}
