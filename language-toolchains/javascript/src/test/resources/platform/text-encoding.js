const bytes = (...values) => new Uint8Array(values);
const encoder = new TextEncoder();

console.log(encoder.encode("é😀\ud800"), encoder.encode());
console.log(
  encoder.encodeInto("a😀b", new Uint8Array(4)),
  encoder.encodeInto("a😀b", new Uint8Array(5)),
);

const marked = bytes(0xef, 0xbb, 0xbf, 0x61);
console.log(new TextDecoder().decode(marked).length);
console.log(new TextDecoder("utf-8", { ignoreBOM: true }).decode(marked).length);
console.log(new TextDecoder().decode(bytes(0x61, 0xff, 0x62).buffer));
console.log(new TextDecoder("utf-16le").decode(bytes(0x3d, 0xd8, 0x00, 0xde, 0x61)));
console.log(new TextDecoder("latin1").decode(bytes(0xe9, 0x80)));

const streaming = new TextDecoder("utf-8", { fatal: true });
console.log(
  [...encoder.encode("a€\ufffd")].map((byte) => streaming.decode(bytes(byte), { stream: true })),
);
try {
  streaming.decode(bytes(0xe2, 0x82));
} catch (error) {
  console.log(error.name, error.code);
}
