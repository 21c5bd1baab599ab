// The little of DER that keys need. An element is `{ tag, bytes }`.

export const [INTEGER, BITS, OCTETS, NULL, OID, SEQUENCE] = [2, 3, 4, 5, 6, 0x30];

/** The elements that some bytes hold, one after another. */
export function elementsOf(given) {
  const bytes = Buffer.from(given);
  const elements = [];
  for (let at = 0; at < bytes.length; ) {
    const lengthBytes = bytes[at + 1] > 0x7f ? bytes[at + 1] - 0x80 : 0;
    const start = at + 2 + lengthBytes;
    const end = start + (lengthBytes ? bytes.readUIntBE(at + 2, lengthBytes) : bytes[at + 1]);
    if (!(end <= bytes.length)) throw new RangeError("The DER is cut short");
    elements.push({ tag: bytes[at], bytes: bytes.subarray(start, end) });
    at = end;
  }
  return elements;
}

/** The members of the sequence that some bytes are. */
export const membersOf = (bytes) => elementsOf(elementsOf(bytes)[0].bytes);

export function element(tag, ...contents) {
  const content = Buffer.concat(contents.map((part) => Buffer.from(part)));
  const length = bytesOfNumber(BigInt(content.length));
  return Buffer.concat([
    Buffer.from(content.length < 0x80 ? [tag] : [tag, 0x80 + length.length]),
    length,
    content,
  ]);
}

export function integer(number) {
  const bytes = bytesOfNumber(number);
  return element(INTEGER, bytes[0] > 0x7f ? [0] : [], bytes);
}

export function bytesOfNumber(number) {
  const digits = number.toString(16);
  return Buffer.from(digits.length % 2 ? `0${digits}` : digits, "hex");
}

export const numberOf = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString("hex")}`);
