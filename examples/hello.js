// The last expression is the program's value. Try: ./cloche run examples/hello.js --input '"Ana"'
const who = input ?? "world";
console.log("Running in a fresh isolate.");
`Hello, ${who}!`;
