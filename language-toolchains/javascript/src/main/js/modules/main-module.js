/** The main program, as CommonJS sees it. */
export const mainModule = { id: ".", filename: "/work/main.js", path: "/work", exports: {} };
