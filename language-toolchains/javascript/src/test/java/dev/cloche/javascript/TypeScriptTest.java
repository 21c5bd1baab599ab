package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Result;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these tables, a pilcrow is a line break. */
class TypeScriptTest extends WithSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      enum Level { Low, High }¶interface Row { level: Level }¶const first = <T,>(xs: T[]): T => xs[0];¶const rows: Row[] = [{ level: Level.High }];¶Level[first(rows).level] ==> "High"
      const enum E { A = 'a' }¶E.A satisfies string ==> "a"
      class P { constructor(private x: number, readonly y = 2) {} sum() { return this.x + this.y } }¶new P(1).sum() ==> 3
      function (n: number): number { return n + 1 } ==> 21
      type N = number;¶export default async (n: N) => n * 2 ==> 40
      import type { A } from './absent'; import { join } from 'path'; const a: string = await join('a', 'b'); return a ==> "a/b"
      namespace N { export interface A { n: number }¶export type B = `${string}!`; }¶1 ==> 1
      declare namespace N { const a: number; namespace M { let b: 1 } }¶type T = { module: {}; namespace : 1 };¶2 ==> 2
      [import.meta.url, __filename, process.argv[1]] ==> ["file:///work/main.ts","/work/main.ts","/work/main.ts"]
      """)
  void programsGiveTheirValue(String code, String value) {
    Result result = runTypeScript(code);
    assertThat(result.valueJson()).as(result.toString()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      type A = {¶  n: number;¶};¶const a = null as unknown as A;¶console.log(a.n); ==> TypeError ==> 5 ==> null
      enum E {¶A,¶B¶}¶throw new RangeError('no') ==> RangeError ==> 5 ==> no
      let a: number;¶let b: = 1 ==> SyntaxError ==> 2 ==> Unexpected
      const d = () => {};¶@d class A {} ==> SyntaxError ==> 2 ==> @
      ¶const a = <b>x</b>; ==> SyntaxError ==> 2 ==> Unterminated
      ¶namespace Maths { export const pi = 3 } ==> SyntaxError ==> 2 ==> namespace Maths holds values
      export namespace A.B {¶namespace C { enum E { X } } } ==> SyntaxError ==> 2 ==> namespace C holds values
      """)
  void errorsAreAtTheOriginalLine(String code, String name, int line, String message) {
    GuestError error = runTypeScript(code).error().orElseThrow();
    assertThat(error.name()).isEqualTo(name);
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.message()).contains(message);
    assertThat(error.stack()).contains("main.ts:" + line);
  }

  private static Result runTypeScript(String code) {
    return sandbox.run(Job.of("ts", code.replace('¶', '\n')).input(20));
  }
}
