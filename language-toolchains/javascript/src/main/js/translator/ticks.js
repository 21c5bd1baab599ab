import { Edits, parseProgram, walk } from "./syntax.js";

const LOOP = /^(?:While|DoWhile|For|ForIn|ForOf)Statement$/;

/** Has each turn of a loop call `__tick`, by which `node:vm` keeps a timeout. */
export function addTicks(source) {
  const edits = new Edits(source);
  walk(parseProgram(source), ({ type, body }) => {
    if (LOOP.test(type)) {
      edits.insert(body.start, "{__tick();");
      edits.insert(body.end, "}");
    }
    return true;
  });
  return { code: `${edits}` };
}
