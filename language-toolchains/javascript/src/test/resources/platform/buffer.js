const buffer = Buffer.from("héllo?>>");
console.log(buffer, buffer.length, Buffer.isBuffer(buffer), buffer instanceof Uint8Array);
for (const encoding of ["hex", "base64", "base64url", "latin1", "utf16le"]) {
  const text = Buffer.from("h~?>>é").toString(encoding);
  console.log(encoding, [text], Buffer.from(text, encoding), Buffer.byteLength(text, encoding));
}
console.log(Buffer.from("aGk_ Pg", "base64"), Buffer.from("abzz", "hex"), Buffer.alloc(5, "ab"));
console.log(buffer.toString("utf8", 1, 3), buffer.subarray(3, 6).toString(), buffer.indexOf("llo"));
console.log(`${Buffer.concat([buffer, Buffer.from([33])])}`, JSON.stringify(Buffer.from("a")));

const target = Buffer.alloc(4);
console.log(
  target.write("a€€"),
  target,
  target.write("_w", 3, "base64url"),
  target.readUInt32BE(0),
);
console.log({ long: Buffer.alloc(52), empty: Buffer.alloc(0) });
