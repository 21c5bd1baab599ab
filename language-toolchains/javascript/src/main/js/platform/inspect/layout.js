// Decides where lines break. The constants reproduce Node's output, which tests often compare.

import { displayWidth, stripEscapes } from "./terminal.js";

const SEPARATOR = ", ";
const LINE_SLACK = 10;
const FEWEST_ENTRIES_IN_COLUMNS = 7;
const MOST_COLUMNS = 15;
const CHARACTER_ASPECT = 2.5;

export function layOut(value, shape, label, entries, printer) {
  const { compact } = printer.settings;
  const open = label + shape.open;
  const mayUseColumns = shape.isList && compact !== true && compact >= 1;
  const rows = mayUseColumns ? arrangeInColumns(value, entries, printer) : entries;
  const levelsBelow = printer.latestLevel - printer.ancestors.length;
  if (rows === entries && (compact === true || levelsBelow < compact)) {
    const line = `${open} ${entries.join(SEPARATOR)} ${shape.close}`;
    if (fitsOnOneLine(line, label !== "", printer)) return line;
  }
  const newline = `\n${" ".repeat(printer.indentation)}`;
  return `${open}${newline}  ${rows.join(`,${newline}  `)}${newline}${shape.close}`;
}

function fitsOnOneLine(line, hasLabel, printer) {
  const { breakLength, colors } = printer.settings;
  const length = (colors ? stripEscapes(line) : line).length - (hasLabel ? 2 : 1);
  return printer.indentation + length + LINE_SLACK <= breakLength && !line.includes("\n");
}

/** Rows of aligned short entries, or `entries` itself if they do not suit columns. */
function arrangeInColumns(list, entries, printer) {
  if (entries.length < FEWEST_ENTRIES_IN_COLUMNS) return entries;
  const isCutShort = entries.length > printer.settings.maxArrayLength;
  const cells = isCutShort ? entries.slice(0, -1) : entries;
  const widths = cells.map(displayWidth);
  const columns = countColumns(widths, entries.length, printer);
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, index) => {
    columnWidths[index % columns] = Math.max(columnWidths[index % columns], width);
  });
  const alignRight = entries.every((_, i) => ["number", "bigint"].includes(typeof list[i]));
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    const row = cells.slice(start, start + columns).map((cell, column, { length }) => {
      const padding = " ".repeat(columnWidths[column] - widths[start + column]);
      if (column === length - 1) return alignRight ? padding + cell : cell;
      return alignRight ? padding + cell + SEPARATOR : cell + SEPARATOR + padding;
    });
    rows.push(row.join(""));
  }
  if (isCutShort) rows.push(entries.at(-1));
  return rows;
}

/** Aims at a block that looks square, unless one entry is much wider than the rest. */
function countColumns(widths, entryCount, { indentation, settings }) {
  const longest = widths.reduce((most, width) => Math.max(most, width), 0);
  const cellWidth = longest + SEPARATOR.length;
  const totalWidth = widths.reduce((sum, width) => sum + width + SEPARATOR.length, 0);
  const threeFit = cellWidth * 3 + indentation < settings.breakLength;
  const evenEnough = totalWidth / cellWidth > 5 || longest <= 6;
  if (!threeFit || !evenEnough) return 1;
  const unevenness = Math.sqrt(cellWidth - totalWidth / entryCount);
  const effectiveWidth = Math.max(cellWidth - 3 - unevenness, 1);
  return Math.min(
    Math.round(Math.sqrt(CHARACTER_ASPECT * effectiveWidth * widths.length) / effectiveWidth),
    Math.floor((settings.breakLength - indentation) / cellWidth),
    settings.compact * 4,
    MOST_COLUMNS,
  );
}
