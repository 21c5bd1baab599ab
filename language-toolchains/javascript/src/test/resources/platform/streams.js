const fs = require("node:fs");
const zlib = require("node:zlib");
const { createHash } = require("node:crypto");
const { PassThrough, Readable, Transform, Writable } = require("node:stream");
const { json, text } = require("node:stream/consumers");
const { pipeline } = require("node:stream/promises");
const { StringDecoder } = require("node:string_decoder");

async function main() {
  const file = `${fs.mkdtempSync("/tmp/streams")}/rows.gz`;
  const rows = Array.from({ length: 9000 }, (_, n) => `row é ${n}\n`);
  await pipeline(Readable.from(rows), zlib.createGzip(), fs.createWriteStream(file));
  const back = await text(
    fs.createReadStream(file, { highWaterMark: 999 }).pipe(zlib.createGunzip()),
  );
  console.log(back === rows.join(""), fs.createReadStream(file).destroy() instanceof Readable);
  await pipeline(fs.createReadStream("/missing"), new PassThrough()).catch(({ code }) =>
    console.log(code),
  );

  const hash = Readable.from(["a", "b"]).pipe(createHash("md5")).setEncoding("hex");
  console.log(await text(hash), await json(Readable.from(['{"a"', ":1}"])));
  const doubled = new Transform({ objectMode: true, transform: (n, _, done) => done(null, 2 * n) });
  console.log(
    await Readable.from([1, 2, 3])
      .pipe(doubled)
      .filter((n) => n > 2)
      .toArray(),
  );
  await pipeline(Readable.from(["to stdout\n"]), process.stdout);
  const slow = new Writable({ highWaterMark: 2, write: (_c, _e, done) => setTimeout(done) });
  console.log(slow.write("a"), slow.write("b"), new StringDecoder().write(Buffer.of(0x61, 0xc3)));

  for (const [pack, unpack] of [
    ["deflate", "inflate"],
    ["deflateRaw", "inflateRaw"],
    ["gzip", "unzip"],
    ["brotliCompress", "brotliDecompress"],
  ]) {
    console.log(`${zlib[`${unpack}Sync`](zlib[`${pack}Sync`]("héllo ".repeat(3)))}`);
  }
  const packed = zlib.gzipSync("twice ");
  console.log(`${zlib.gunzipSync(Buffer.concat([packed, packed]))}`, packed.toString("hex"));
  for (const bad of [packed.subarray(0, 15), Buffer.from("not gzip")]) {
    await new Promise((done) =>
      zlib.gunzip(bad, (error) => done(console.log(error.code, error.message))),
    );
  }

  const web = new Blob(["héllo ", new Uint8Array([119, 101, 98])])
    .stream()
    .pipeThrough(new CompressionStream("gzip"))
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream());
  console.log(
    await text(Readable.fromWeb(web)),
    await new Response(Readable.toWeb(Readable.from([packed]))).blob().then(({ size }) => size),
  );
  const form = new FormData();
  form.append("name", "é");
  form.append("upload", new Blob(["a,b"], { type: "text/csv" }), "rows.csv");
  const parsed = await new Response(form).formData();
  console.log(
    parsed.get("name"),
    parsed.get("upload").name,
    parsed.get("upload").type,
    await parsed.get("upload").text(),
  );
  const response = new Response("by reader");
  const copy = response.clone();
  console.log((await response.body.getReader().read()).value.length, await copy.text());
}
main();
