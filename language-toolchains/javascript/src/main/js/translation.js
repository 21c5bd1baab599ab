import { syntaxError } from "./error-report.js";
import { translate } from "./host.js";

/** The answer of one of the tasks in translator/main.js. */
export const ask = (task, source) => JSON.parse(translate(JSON.stringify({ task, source })));

/** The code that a task makes of a file's source. */
export function translated(task, source, file) {
  const { code, message, line, column } = ask(task, source);
  if (code === undefined) throw syntaxError(message, file, line, column);
  return code;
}
