/**
 * The main program. It has `name` in stack traces. Its first line is compiled behind `shift`
 * characters of ours, and `text` is its source if its columns are those of the traces.
 */
export const mainFile = {
  name: "main.js",
  path: "/work/main.js",
  folder: "/work/",
  shift: 0,
  text: "",
};
