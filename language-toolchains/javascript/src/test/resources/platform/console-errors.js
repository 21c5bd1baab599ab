const { inspect } = require("node:util");

// Frames differ between engines.
const show = (error) => console.log(inspect(error).replace(/\n +(at |\.\.\. )[^\n{]*/g, ""));

class QuotaError extends Error {}

show(new TypeError("wrong type"));
show(new QuotaError("over quota"));
show(Object.assign(new Error("not found"), { code: 404 }));
show(new Error("outer", { cause: "inner" }));
show(Object.assign(new Error("no frames"), { stack: "" }));
console.log(inspect(new Error("with frames")).includes("\n    at "));
