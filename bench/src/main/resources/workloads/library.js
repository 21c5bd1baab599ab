// The harness puts the npm package `marked` ahead of this.
const sections = Array.from(
  { length: 60 },
  (_, i) => `## Release ${i}

Some *emphasis*, **strong text**, \`code\` and a [link](https://example.com/${i}).

- first item ${i}
- second item
  1. nested

| name | value |
|---|--:|
| size | ${i * 37} |

> A quotation
`,
);
console.log(marked.parse(sections.join("\n")).length);
