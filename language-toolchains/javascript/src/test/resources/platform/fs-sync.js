const fs = require("node:fs");

console.log(
  fs.mkdirSync("a/b", { recursive: true }) !== undefined,
  fs.mkdirSync("a", { recursive: true }),
);
fs.writeFileSync("a/z.txt", "héllo");
fs.appendFileSync("a/z.txt", Buffer.from("!"));
fs.writeFileSync("a/b/empty", "", { mode: 0o600 });
console.log(
  fs.readFileSync("a/z.txt", "utf8"),
  fs.readFileSync("a/z.txt"),
  fs.readFileSync("a/b/empty"),
);
console.log(
  fs.statSync("a/z.txt").size,
  fs.statSync("a/b/empty").mode.toString(8),
  fs.statSync("no", { throwIfNoEntry: false }),
);
fs.symlinkSync("z.txt", "a/link");
console.log(
  fs.readlinkSync("a/link"),
  fs.lstatSync("a/link").isSymbolicLink(),
  fs.statSync("a/link").isFile(),
);
fs.cpSync("a", "c", { recursive: true });
fs.renameSync("c/z.txt", "c/y.txt");
console.log(fs.readdirSync("c", { recursive: true }).sort());
console.log(fs.readdirSync("a", { withFileTypes: true }).map((entry) => entry.isDirectory()));
fs.rmSync("c", { recursive: true });
fs.rmSync("c", { force: true });
fs.utimesSync("a/z.txt", 1, new Date(5000));
console.log(fs.existsSync("c"), fs.statSync("a/z.txt").mtime);

const fd = fs.openSync("log", "w+");
console.log(fs.writeSync(fd, "abcdef"), fs.writeSync(fd, "X", 1));
const buffer = Buffer.alloc(5, ".");
console.log(fs.readSync(fd, buffer, 1, 3, 0), `${buffer}`, fs.readSync(fd, buffer));
fs.ftruncateSync(fd, 2);
console.log(fs.fstatSync(fd).size);
fs.closeSync(fd);

for (const attempt of [
  () => fs.readFileSync("no"),
  () => fs.readFileSync("a"),
  () => fs.readdirSync("log"),
  () => fs.mkdirSync("a"),
  () => fs.mkdirSync("log/x", { recursive: true }),
  () => fs.rmdirSync("a"),
  () => fs.renameSync("no", "b"),
  () => fs.copyFileSync("log", "a/z.txt", fs.constants.COPYFILE_EXCL),
  () => fs.writeFileSync("log", "", { flag: "wx" }),
  () => fs.accessSync("no"),
  () => fs.closeSync(fd),
  () => fs.statSync("x".repeat(300)),
  () => fs.readFileSync("a\0"),
  () => fs.writeFileSync("log", {}),
  () => fs.readSync(0, buffer, 0, 2 ** 31 - 1),
]) {
  try {
    console.log("answered", attempt());
  } catch (error) {
    console.log(error.syscall ? `${error.errno} ${error.message.slice(0, 70)}` : error.code);
  }
}
