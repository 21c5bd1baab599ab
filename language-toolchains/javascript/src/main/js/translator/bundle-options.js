// What esbuild needs to bundle the translator.

import { readFile } from "node:fs/promises";
import { ContextualKeyword } from "sucrase/dist/parser/tokenizer/keywords.js";
import { TokenType } from "sucrase/dist/parser/tokenizer/types.js";
import { charCodes } from "sucrase/dist/parser/util/charcodes.js";

const ENUMS = { ContextualKeyword, TokenType, charCodes, tt: TokenType };
const MEMBER = new RegExp(String.raw`\b(${Object.keys(ENUMS).join("|")})\.(\w+)\b`, "g");

/** Sucrase's parser is mostly `switch`es on enums, and QuickJS would look each case up in turn. */
const inlineEnums = {
  name: "inline-enums",
  setup(build) {
    build.onLoad({ filter: /sucrase.dist.esm.*\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return { contents: source.replace(MEMBER, (text, name, key) => ENUMS[name][key] ?? text) };
    });
  },
};

export default { plugins: [inlineEnums] };
