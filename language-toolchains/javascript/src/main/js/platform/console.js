import { formatTable } from "./console-table.js";
import { formatList } from "./inspect/format.js";
import { inspect } from "./inspect/index.js";

import { stderr, stdout } from "./stdio.js";

const GROUP_INDENT = "  ";

function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  return `${(milliseconds / 1000).toFixed(3)}s`;
}

/** The methods of a console that writes to two streams. */
function methodsFor(out, err) {
  const counts = new Map();
  const startTimes = new Map();
  let indent = "";

  function print(stream, text) {
    stream.write(
      indent === "" ? `${text}\n` : `${indent}${text.replaceAll("\n", `\n${indent}`)}\n`,
    );
  }

  function log(...values) {
    print(out, formatList(values));
  }

  function error(...values) {
    print(err, formatList(values));
  }

  function group(...label) {
    if (label.length > 0) log(...label);
    indent += GROUP_INDENT;
  }

  function timeLog(label = "default", ...values) {
    const start = startTimes.get(`${label}`);
    if (start === undefined) error(`Warning: no timer is named '${label}'`);
    else log("%s: %s", `${label}`, formatDuration(performance.now() - start), ...values);
  }

  const methods = {
    log,
    info: log,
    debug: log,
    dirxml: log,
    warn: error,
    error,
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(GROUP_INDENT.length);
    },
    dir(value, options) {
      print(out, inspect(value, { customInspect: false, ...options }));
    },
    table(data, columns) {
      if (typeof data === "object" && data !== null) print(out, formatTable(data, columns));
      else log(data);
    },
    trace(...values) {
      const trace = new Error(formatList(values));
      trace.name = "Trace";
      Error.captureStackTrace(trace, methods.trace);
      error(trace);
    },
    assert(condition, ...values) {
      if (condition) return;
      if (typeof values[0] === "string")
        error(`Assertion failed: ${values[0]}`, ...values.slice(1));
      else error("Assertion failed", ...values);
    },
    count(label = "default") {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      print(out, `${label}: ${count}`);
    },
    countReset(label = "default") {
      counts.delete(`${label}`);
    },
    time(label = "default") {
      if (startTimes.has(`${label}`)) error(`Warning: a timer is already named '${label}'`);
      else startTimes.set(`${label}`, performance.now());
    },
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      startTimes.delete(`${label}`);
    },
    clear() {
      // As in Node when stdout is not a terminal.
    },
  };
  return methods;
}

function Console(options, errors) {
  const [out, err] = options.write ? [options, errors] : [options.stdout, options.stderr];
  return Object.assign(Object.create(Console.prototype), methodsFor(out, err ?? out));
}

export const console = Object.assign(methodsFor(stdout, stderr), { Console });
