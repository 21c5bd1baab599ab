// Brings a context's folders into line with its sandbox's, and prints those that it then has.

void (({ gone, folders, directory }) => {
  const fs = process.getBuiltinModule("node:fs");
  const home = "/home/user";
  for (const path of gone) fs.rmSync(`${home}/${path}`, { recursive: true, force: true });
  for (const path of folders.map((folder) => `${home}/${folder}`)) {
    if (fs.statSync(path, { throwIfNoEntry: false })?.isFile()) fs.rmSync(path);
    fs.mkdirSync(path, { recursive: true });
  }
  if (directory) {
    fs.mkdirSync(directory, { recursive: true });
    process.chdir(directory);
  }
  const foldersIn = (prefix) =>
    fs
      .readdirSync(`${home}/${prefix}`, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => [prefix + name, ...foldersIn(`${prefix}${name}/`)]);
  fs.writeSync(1, JSON.stringify(foldersIn("")));
})(globalThis.input);
