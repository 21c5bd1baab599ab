import { invalidType } from "./arguments.js";
import { inspect } from "./inspect/index.js";
import { displayWidth } from "./inspect/terminal.js";
import { isMap, isMapIterator, isSet, isSetIterator } from "./util/types.js";

const isObject = (value) => Object(value) === value;

/** The text of `console.table`. */
export function formatTable(data, columnNames) {
  if (columnNames !== undefined && !Array.isArray(columnNames)) {
    throw invalidType("properties", "an array", columnNames);
  }
  if (isMap(data)) {
    const rows = [...data].map(([key, value], index) => [index, key, value].map(formatCell));
    return drawTable(["(iteration index)", "Key", "Values"], rows);
  }
  if (isSet(data) || isSetIterator(data) || isMapIterator(data)) {
    const rows = [...data].map((value, index) => [index, value].map(formatCell));
    return drawTable(["(iteration index)", "Values"], rows);
  }
  return formatRecords(Object.entries(data), columnNames);
}

function formatRecords(records, columnNames) {
  const columns = Object.create(null);
  for (const [, record] of records) {
    for (const name of columnNames ?? (isObject(record) ? Object.keys(record) : [])) {
      columns[name] = true;
    }
  }
  const names = Object.keys(columns);
  const hasValues = !columnNames && records.some(([, record]) => !isObject(record));
  const rows = records.map(([index, record]) => {
    const has = (name) => isObject(record) && Object.hasOwn(record, name);
    const row = [index, ...names.map((name) => (has(name) ? formatCell(record[name]) : ""))];
    if (hasValues) row.push(isObject(record) ? "" : formatCell(record));
    return row;
  });
  return drawTable(["(index)", ...names, ...(hasValues ? ["Values"] : [])], rows);
}

function formatCell(value) {
  const isLarge = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function drawTable(heading, rows) {
  const widths = heading.map((name, column) =>
    rows.reduce((most, row) => Math.max(most, displayWidth(row[column])), displayWidth(name)),
  );
  const rule = (left, middle, right) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const pad = (cell, column) => cell + " ".repeat(widths[column] - displayWidth(cell));
  const line = (cells) => `│ ${cells.map(pad).join(" │ ")} │`;
  return [
    rule("┌", "┬", "┐"),
    line(heading),
    rule("├", "┼", "┤"),
    ...rows.map(line),
    rule("└", "┴", "┘"),
  ].join("\n");
}
