package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A little of each proposal, for builds that lack the specification's tests of it. */
class ProposalsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (i32x4.extract_lane 3 (i32x4.mul (v128.const i32x4 1 2 3 4) (i32x4.splat (i32.const -5))))                  | -20
          (i8x16.extract_lane_u 9 (i8x16.add_sat_u (i8x16.splat (i32.const 200)) (i8x16.splat (i32.const 99))))       | 255
          (i8x16.bitmask (i16x8.gt_s (v128.const i16x8 1 0 0 0 0 0 -1 1) (v128.const i64x2 0 0)))                     | 49155
          (i32x4.extract_lane 1 (i32x4.trunc_sat_f64x2_s_zero (f64x2.sqrt (v128.const f64x2 4 81))))                  | 9
          (i8x16.extract_lane_s 0 (i8x16.swizzle (v128.load (i32.const 0)) (i8x16.splat (i32.const 9))))              | 106
          (v128.store (i32.const 3) (global.get $vector)) (i32.load (i32.const 11))                                   | 7
          (i32x4.extract_lane 2 (call $same (select (global.get $vector) (v128.const i64x2 0 0) (i32.const 1))))      | 7
          (try (result i32) (do (throw $a (i32.const 5))) (catch $b (i32.const 1)) (catch $a))                        | 5
          (try (result i32) (do (try (do (throw $a (i32.const 6))) (catch_all (rethrow 0))) (i32.const 0)) (catch $a)) | 6
          (try $out (result i32) (do (try (result i32) (do (try (result i32) (do (throw $b)) (delegate $out))) (catch_all (i32.const 1)))) (catch_all (i32.const 2))) | 2
          (return_call $seven)                                                                                        | 7
          """)
  void anExpressionHasItsValue(String code, int expected) {
    String module =
        """
        (module (memory 1) (data (i32.const 0) "abcdefghijklmnop") (tag $a (param i32)) (tag $b)
          (global $vector (mut v128) (v128.const i32x4 5 6 7 8))
          (func $same (param v128) (result v128) (local.get 0))
          (func $seven (result i32) (i32.const 7))
          (func (export "f") (result i32) %s))"""
            .formatted(code);
    assertThat(Machine.splittings())
        .allSatisfy(
            options ->
                assertThat(new Machine().start(Machine.compile(module, options)).call("f"))
                    .isEqualTo(expected));
  }

  @Test
  void aVectorThatIsPartlyOutOfBoundsWritesNothing() {
    Instance instance =
        new Machine()
            .start(
                "(module (memory 1) (func (export \"f\") (v128.store (i32.const 65528) (v128.const i64x2 1 1))))");

    assertThatThrownBy(() -> instance.call("f")).isInstanceOf(Trap.class);
    assertThat(instance.readLong(65528)).isZero();
  }
}
