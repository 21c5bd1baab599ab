import { invalidType } from "./arguments.js";

/** A plain Uint8Array over the same memory as an ArrayBuffer, typed array or DataView. */
export function bytesOf(name, source) {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer || source instanceof SharedArrayBuffer) {
    return new Uint8Array(source);
  }
  throw invalidType(name, "an ArrayBuffer, a Buffer, a typed array or a DataView", source);
}

export function concatBytes(chunks) {
  const joined = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

const CODE_UNITS_PER_CALL = 8192;

/** The string whose UTF-16 code units are the elements of a typed array. */
export function textOfCodeUnits(units) {
  let text = "";
  for (let start = 0; start < units.length; start += CODE_UNITS_PER_CALL) {
    text += String.fromCharCode.apply(null, units.subarray(start, start + CODE_UNITS_PER_CALL));
  }
  return text;
}
