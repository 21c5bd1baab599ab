/** The name that the main program has in stack traces. It is not among the files. */
export const mainFile = { name: "main.js" };
