package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import org.junit.jupiter.api.Test;

class ModulesTest extends WithSandbox {
  @Test
  void importsAreLiveAndAModuleRunsOnce() {
    assertValue(
        "[1,2,true]",
        """
        import { count, add } from './counter.js';
        import * as all from './counter';
        add(); const first = count;
        (await import('./counter.js')).add();
        [first, all.count, require('./counter.js') === all]""",
        "counter.js",
        "export let count = 0; export const add = () => count++");
  }

  @Test
  void cyclesWorkInBothKinds() {
    assertValue(
        "[\"ab\",1]",
        "import { a } from './a.mjs'; [a(), require('./c.cjs').seen]",
        "a.mjs",
        "import { b } from './b.mjs'; export const name = 'a'; export const a = () => b()",
        "b.mjs",
        "import { name } from './a.mjs'; export const b = () => name + 'b'",
        "c.cjs",
        "exports.early = 1; exports.seen = require('./d.cjs')",
        "d.cjs",
        "module.exports = require('./c.cjs').early");
  }

  @Test
  void aCycleThroughRequireOfAnEsModuleIsRefused() {
    assertValue(
        "\"ERR_REQUIRE_CYCLE_MODULE\"",
        "import code from './a.mjs'; code",
        "a.mjs",
        "export { default } from './b.cjs'",
        "b.cjs",
        "try { require('./c.mjs') } catch (e) { module.exports = e.code }",
        "c.mjs",
        "import './a.mjs'");
  }

  @Test
  void aModuleMayAwaitButThenCannotBeRequired() {
    String[] files = {
      "slow.js", "export default await new Promise(done => setTimeout(done, 1, 7))"
    };
    assertValue("7", "import n from './slow.js'; n", files);
    assertValue(
        "\"ERR_REQUIRE_ASYNC_MODULE\"", "try { require('./slow.js') } catch (e) { e.code }", files);
  }

  @Test
  void commonJsAndEsModulesUseEachOtherInOrder() {
    assertValue(
        "[[\"esm\",\"cjs\"],1,2,3]",
        "import all from './lib/a.mjs'; all",
        "lib/a.mjs",
        "import { log } from './log.js'; import c, { one, two } from './c.js'; export default [log, one, two, c.three]",
        "lib/log.js",
        "export const log = ['esm']",
        "lib/c.js",
        "require('./log.js').log.push('cjs'); module.exports = require('./d')",
        "lib/d/index.js",
        "exports.one = 1; exports.two = 2; exports['thr' + 'ee'] = 3");
  }

  @Test
  void typeScriptFilesAreFoundUnderTheirJavaScriptNames() {
    assertValue(
        "[1,1]",
        "import { E } from './e.js'; [E.B, require('./e').E.B]",
        "e.ts",
        "import { T } from './types'; export enum E { A, B }; let t: T");
  }

  @Test
  void jsonNeedsNoAttributeAndMayHaveAByteOrderMark() {
    assertValue(
        "[1,true,true,true,\"x\\ny\"]",
        """
        import a from './a.json' with { type: 'json' };
        import { b, c, text } from './m.js';
        const d = await import('./a.json', { with: { type: 'json' } });
        [a.n, a === b && a === c, a === d.default, a === require('./a'), text]""",
        "a.json",
        "\uFEFF{\r\n\"n\": 1}\r\n",
        "m.js",
        "\uFEFF#!/bin/node\r\nimport b from './a.json' with { type: 'json' };\r\nimport c from './a.json';\r\nexport { b, c }; export const text = `x\r\ny`");
  }

  @Test
  void aModuleKnowsWhereItIs() {
    assertValue(
        "[\"file:///work/a%20b/m.js\",\"/work/a b\",\"hi\",2,2]",
        "import all from './a b/m.js'; all",
        "a b/m.js",
        """
        import fs from 'fs'; import { createRequire } from 'node:module';
        export default [import.meta.url, import.meta.dirname,
          fs.readFileSync(new URL('t.txt', import.meta.url), 'utf8'),
          createRequire(import.meta.url)('./n.cjs'), (await import('./n.cjs')).default]""",
        "a b/t.txt",
        "hi",
        "a b/n.cjs",
        "module.exports = 2");
  }

  @Test
  void packagesFollowTheirManifests() {
    assertValue(
        "[\"esm\",\"cjs\",\"own\",\"main\",\"ERR_PACKAGE_PATH_NOT_EXPORTED\"]",
        """
        import kind from '@s/p'; import own from '@s/p/extra/a';
        [kind, require('@s/p'), own, require('old'), await import('@s/p/c.cjs').catch(e => e.code)]""",
        "node_modules/@s/p/package.json",
        """
        {"name": "@s/p", "type": "module", "imports": {"#own": "./own.js"},
         "exports": {".": {"import": "./e.js", "require": "./c.cjs"}, "./extra/*": "./x/*.js"}}""",
        "node_modules/@s/p/e.js",
        "export default 'esm'",
        "node_modules/@s/p/c.cjs",
        "module.exports = 'cjs'",
        "node_modules/@s/p/x/a.js",
        "export { default } from '#own'",
        "node_modules/@s/p/own.js",
        "export default 'own'",
        "node_modules/old/package.json",
        "{\"main\": \"lib/old\"}",
        "node_modules/old/lib/old.js",
        "module.exports = 'main'");
  }

  @Test
  void aMissingPackageIsAnErrorThatNamesIt() {
    GuestError error =
        runWith("import './a.js'", "a.js", "import 'left-pad'").error().orElseThrow();
    assertThat(error.message()).startsWith("Cannot find module 'left-pad'");
  }

  @Test
  void failedImportsCanBeCaughtAndTriedAgain() {
    assertValue(
        "[\"no\",\"no\",\"ERR_MODULE_NOT_FOUND\",\"ERR_MODULE_NOT_FOUND\",\"again\"]",
        """
        const seen = [await import('./throws.mjs').catch(e => e.message)];
        try { require('./throws.mjs') } catch (e) { seen.push(e.message) }
        for (const name of ['./a.mjs', './b.mjs']) seen.push(await import(name).catch(e => e.code));
        try { require('./also.mjs') } catch (e) { seen.push(e.message) }
        seen""",
        "throws.mjs",
        "throw new Error('no')",
        "also.mjs",
        "throw new Error('again')",
        "a.mjs",
        "import './b.mjs'; import './absent.js'",
        "b.mjs",
        "import './a.mjs'");
  }

  @Test
  void aModuleThatFailedToLoadRunsOnceItIsMended() {
    assertValue(
        "[\"SyntaxError\",1]",
        """
        const first = await import('./a.mjs').catch(e => e.name);
        require('fs').writeFileSync('c.mjs', 'export const n = 1');
        [first, (await import('./b.mjs')).n]""",
        "a.mjs",
        "import './b.mjs'; export { n } from './c.mjs'",
        "b.mjs",
        "export { n } from './a.mjs'",
        "c.mjs",
        "export const");
  }

  @Test
  void aMissingExportIsReportedEachTime() {
    assertValue(
        "[\"SyntaxError\",\"SyntaxError\",1]",
        """
        const name = (path) => import(path).catch(e => e.name);
        [await name('./a.mjs'), await name('./a.mjs'), require('./b.mjs').n]""",
        "a.mjs",
        "import { absent } from './b.mjs'",
        "b.mjs",
        "export const n = 1");
  }

  @Test
  void anErrorInAModuleHasItsFileAndLine() {
    String code = "import { f } from './f.ts';\nf()";
    GuestError thrown =
        runWith(code, "f.ts", "type A = 1;\r\n\r\nexport function f() { throw new Error('x') }")
            .error()
            .orElseThrow();
    assertThat(thrown.stack()).contains("/work/f.ts:3");
    assertThat(thrown.line()).isEqualTo(2);
    assertThat(runWith("require('./g')", "g.js", "\nconst = 1").error().orElseThrow().stack())
        .contains("/work/g.js:2");
  }

  private static void assertValue(String json, String code, String... pathsAndTexts) {
    Result result = runWith(code, pathsAndTexts);
    assertThat(result.valueJson()).as(result.toString()).isEqualTo(json);
  }

  private static Result runWith(String code, String... pathsAndTexts) {
    Job job = Job.javascript(code);
    for (int i = 0; i < pathsAndTexts.length; i += 2) {
      job = job.file(pathsAndTexts[i], pathsAndTexts[i + 1]);
    }
    return sandbox.run(job);
  }
}
