package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramFormsTest extends WithSandbox {
  /** A pilcrow stands for a line break. The input is 20. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '§',
      textBlock =
          """
          const x = 1; ==> null
          "use strict"; const x = 1; ==> null
          'use' + ' strict' ==> "use strict"
          return input + 1 ==> 21
          if (input < 0) return 0;¶input * 2 // then return ==> 40
          if (input > 0) return 'early';¶'late' ==> "early"
          if (input < 0) return 0; const f = () => {¶return 5 }; f() ==> 5
          function twice(n) { return 2 * n } ==> 40
          // doubles¶async function twice(n) { return 2 * n };¶/* done */ ==> 40
          function (n) { return n + 2 }; ==> 22
          (n) => n - 1 ==> 19
          function a() { return 1 }¶function b() { return 2 } ==> null
          async function main() { await null; return 7 }¶main() ==> 7
          const k = 3; export default (n) => n * k ==> 60
          export default function f(n) { return g(n) }¶function g(n) { return -n } ==> -20
          const f = (n) => n + 5; export { f as default } ==> 25
          export default { a: 1 } ==> {"a":1}
          export const a = 2;¶a * 3 ==> 6
          module.exports = async (n) => n / 4 ==> 5
          function helper() {}¶module.exports = { helper } ==> null
          let runs = 0; function main() { console.log(++runs) }¶main(); module.exports = main ==> null
          class Stack {}¶module.exports = Stack ==> null
          // strictly¶'use strict'; (function () { return this })() === undefined ==> true
          var f = 1; function f() {}¶f ==> 1
          function* twice() {}¶function other() { return 1 }¶function other() { return 2 }¶other() ==> 2
          const seen = new Map(); console.log('ok'); seen.set({}, 1) ==> null
          import { setTimeout } from 'timers/promises'; await new Promise((done) => globalThis.setTimeout(done, 1)); setTimeout(1, 2 ** 60) ==> 1152921504606846976
          const seen = []; setTimeout(() => seen.push(1), 20); for (const t = Date.now(); Date.now() < t + 200; ); setTimeout(() => seen.push(2), 1); seen ==> [1,2]
          class A {}¶A.prototype.run = function () {} ==> null
          const a = {}; for (const k of [1]) a.self = a ==> null
          typeof ok;¶import { ok } from 'node:assert' ==> "function"
          import * as util from 'util'; import strict from 'assert/strict'; strict(1); return util.format('%d', 3) ==> "3"
          const { EOL = 1, format } = await import('node:util'); format('%s!', EOL) ==> "1!"
          import 'util'; import.meta.url ==> "file:///work/main.js"
          const URL = 1, input = 2, process = 3, Map = 4, JSON = 5; console.log({ URL }); [input, Map] ==> [2,4]
          #!/usr/bin/env node¶require.main === module ==> true
          ¶~~~js¶1 + 1¶~~~¶ ==> 2
          setInterval(() => {}, 5).unref() ==> null
          process.stdin.on('end', () => {}) ==> null
          const seen = []; setTimeout(() => seen.push(3), 2); setImmediate(() => seen.push(2)); Promise.resolve().then(() => seen.push(1)); process.nextTick(() => seen.push(0)); seen ==> [0,1,2,3]
          let n = 0; await new Promise((done) => { const t = setInterval(() => ++n === 3 && done(clearInterval(+t)), 1) }); n ==> 3
          const t = Date.now(); await require('timers/promises').setTimeout(30); Date.now() - t >= 30 ==> true
          const p = Promise.reject(new Error('late')); await null; await p.catch((e) => e.message) ==> "late"
          process.on('unhandledRejection', () => {}); Promise.reject(1); 2 ==> 2
          const depth = (n) => (n ? 1 + depth(n - 1) : 0); depth(10000) ==> 10000
          """)
  void aProgramHasTheValueThatItsAuthorExpects(String code, String json) {
    String program = code.replace("¶", "\n");
    assertThat(sandbox.run(Job.javascript(program).input(20)).valueJson()).isEqualTo(json);
    assertThat(
            sandbox
                .run(Job.javascript("\uFEFF" + program.replace("\n", "\r\n")).input(20))
                .valueJson())
        .isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '§',
      textBlock =
          """
          ```js¶null.x¶``` ==> TypeError ==> 2 ==> null
          import {¶  ok,¶} from 'assert';¶ok(false, 'no') ==> AssertionError ==> 4 ==> no
          import 'util';¶¶const = 1 ==> SyntaxError ==> 3 ==> Unexpected
          let a;¶} {¶a ==> SyntaxError ==> 2 ==> unexpected
          let a;¶return a.b ==> TypeError ==> 2 ==> undefined
          setTimeout(() => {¶throw new RangeError('late') }, 1) ==> RangeError ==> 2 ==> late
          queueMicrotask(() => {¶missing() }) ==> ReferenceError ==> 2 ==> missing
          class Oops extends Error {}¶throw new Oops('mine') ==> Oops ==> 2 ==> mine
          ¶require('left-pad') ==> Error ==> 2 ==> Cannot find module 'left-pad'
          import { nothing } from 'util' ==> SyntaxError ==> 1 ==> no export named 'nothing'
          ¶JSON.parse('{') ==> SyntaxError ==> 2 ==> JSON
          """)
  void anErrorHasItsNameLineAndCause(String code, String name, int line, String cause) {
    GuestError error = errorOf(code.replace("¶", "\n"));
    assertThat(error.name()).isEqualTo(name);
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.message()).contains(cause);
    assertThat(error.stack()).contains("main.js").doesNotContain("cloche");
  }

  @Test
  void anythingCanBeThrown() {
    assertThat(errorOf("throw 'plain'").message()).isEqualTo("plain");
    assertThat(errorOf("throw { code: 7 }").message()).isEqualTo("{ code: 7 }");
    assertThat(errorOf("throw new Error('x'.repeat(1e6))").message()).hasSizeLessThan(10_000);
    assertThat(run("throw new Proxy({}, { get() { throw 1 } })").status()).isEqualTo(Status.ERROR);
  }

  @Test
  void nothingRunsAfterAnUncaughtError() {
    Result result =
        run(
            "Promise.resolve().then(() => console.log('job')); setTimeout(() => console.log('timer')); throw 1");
    assertThat(result.stdout()).isEmpty();
    assertThat(result.exitCode()).hasValue(1);
  }

  @Test
  void anExitCodeIsKept() {
    assertThat(run("try { process.exit(4) } finally { console.log('never') }").exitCode())
        .hasValue(4);
    assertThat(run("process.exitCode = 2").exitCode()).hasValue(2);
    assertThat(run("process.exit(0); throw 1").isOk()).isTrue();
  }
}
