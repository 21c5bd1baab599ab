// Node drops the piped lines that arrive between two questions. Here they are kept.
const { createInterface } = require("node:readline/promises");

const lines = createInterface({ input: process.stdin, output: process.stdout });
const name = await lines.question("Name? ");
const age = await lines.question("Age? ");
console.log(name, age);
for await (const line of lines) console.log([line]);
