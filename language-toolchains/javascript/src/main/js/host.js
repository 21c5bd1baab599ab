// Every way out of the isolate. The image builder sets `hostFunctions` and removes it again once
// this file has run, so programs never see it.

export const {
  /** write(fd, textOrUint8Array): appends to stdout (1) or stderr (2). */
  write,
  /** readStdin(): a Uint8Array of all standard input that has not been read yet. */
  readStdin,
  /** processInfo(): the JSON text of `{ args: string[], env: Record<string, string> }`. */
  processInfo,
  /** exit(code): ends the call at once. */
  exit,
  /** needsContainer(what): ends the call at once, saying what asked for a real system. */
  needsContainer,
  /** randomBytes(count): a Uint8Array, reproducible only in a seeded job. */
  randomBytes,
  /** encodeUtf8(text): a Uint8Array, with U+FFFD for each lone surrogate. */
  encodeUtf8,
  /** decodeUtf8(uint8Array): text, with U+FFFD for malformed input. Keeps a byte-order mark. */
  decodeUtf8,
  /** digest(algorithm, uint8Array): a Uint8Array. "MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512". */
  digest,
  /** zoneOffset(ianaName, epochMs): seconds east of UTC, or undefined for an unknown zone. */
  zoneOffset,
  /** promiseState(promise): 0 while pending, 1 once fulfilled, 2 once rejected. */
  promiseState,
  /** promiseResult(promise): the value or reason of a settled promise. */
  promiseResult,
} = globalThis.hostFunctions;
