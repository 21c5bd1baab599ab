import { once } from "node:events";
import fs from "node:fs";
import { open, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

await writeFile("lines", "one\r\ntwo\n");
console.log(
  JSON.stringify(await promisify(fs.readFile)("lines", "utf8")),
  await readFile("no").catch((error) => error.code),
);
console.log(await new Promise((resolve) => fs.stat("no", (error) => resolve(error.path))));

const handle = await open("lines", "r+");
await handle.write("O", 0);
console.log((await handle.read(Buffer.alloc(3), 0, 3, 0)).buffer.toString());
for await (const line of handle.readLines()) console.log(line);
await handle.close();

const copy = fs.createReadStream("lines").pipe(fs.createWriteStream("copy"));
await once(copy, "finish");
for await (const line of createInterface({ input: fs.createReadStream("copy") })) console.log(line);
for await (const chunk of fs.createReadStream("copy", { start: 1, end: 2 })) console.log(chunk);
console.log((await once(fs.createReadStream("no"), "error"))[0].code);
console.log((await once(fs.createWriteStream("no/no"), "error"))[0].code);
console.log(
  path.join("a", "..", "b.tar.gz"),
  path.extname("b.tar.gz"),
  path.format({ name: "a", ext: "js" }),
);
