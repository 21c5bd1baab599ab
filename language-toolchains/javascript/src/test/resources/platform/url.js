const url = new URL("../b c?x=1&y=é#top", "https://user@Bücher.example:443/a/z/");
url.searchParams.append("q", "a&b c");
url.port = "8080";
console.log(url);
console.log(JSON.stringify({ url }), URL.canParse("nope"), URL.parse("nope"));

const params = new URLSearchParams({ b: "2", a: "1" });
params.append("a", "3");
params.sort();
console.log(params, `${params}`, params.getAll("a"), params.size, Object.fromEntries(params));
console.log(url.searchParams instanceof URLSearchParams, [...params.keys()]);

try {
  new URL("not a url");
} catch (error) {
  console.log(error.name, error.code, error.message);
}

const { fileURLToPath, pathToFileURL } = require("node:url");
console.log(pathToFileURL("/work/a b#%.txt").href, fileURLToPath("file:///work/a%20b.txt"));
