// Uses the client that has been generated from a server's OpenAPI document.

import assert from "node:assert/strict";
import { Configuration, DefaultApi } from "./client";

async function main(basePath: string, hasContainers: boolean) {
  const api = new DefaultApi(new Configuration({ basePath, accessToken: "a" }));

  const code = "open('out', 'w').write(open('in').read()); inputs";
  const job = { language: "python", code, input: [1], files: { in: { $bytes: "aGk=" } } };
  const result = await api.run({ job });
  assert.deepEqual([result.value, result.files.out?.$bytes], [[1], "aGk="]);
  assert.equal((await api.run({ job: { language: "js", code: "\nnull.x" } })).error?.line, 2);

  const { id } = await api.prepareProgram({
    newProgram: { language: "js", code: "export default (n) => 2 * n" },
  });
  assert.equal((await api.callProgram({ id, programCall: { arguments: [2] } })).value, 4);
  assert.equal((await api.callProgram({ id, programCall: { rows: [3] } })).rows?.[0].value, 6);

  if (hasContainers) {
    const file = { id: (await api.openWorkspace({ newWorkspace: {} })).id, path: "a/b" };
    await api.writeFile({ ...file, body: new Blob(["é"]) });
    assert.equal(await (await api.readFile(file)).text(), "é");
    await api.closeWorkspace(file);
  }
}

main(process.argv[2], process.argv.length > 3);
