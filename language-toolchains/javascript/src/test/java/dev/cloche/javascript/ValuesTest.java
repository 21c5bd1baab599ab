package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.Binding;
import dev.cloche.GuestException;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.PreparedProgram;
import dev.cloche.Result;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest extends WithSandbox {
  @SuppressWarnings("ArrayRecordComponent")
  record Order(long id, BigDecimal total, LocalDate due, List<String> tags, byte[] raw) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1,2.5,-3,true,null,\"é\",{}]",
        "[9007199254740991,9007199254740993,-1180591620717411303425]",
        "0.1234567890123456789012345",
        "[0.1,0.30000000000000004,5e-324,1e+300]",
        "{\"$bytes\":\"AP8=\"}",
        "[{\"$number\":\"NaN\"},{\"$number\":\"-Infinity\"}]",
        "{\"$object\":{\"$bytes\":\"mine\"}}",
        "{\"$object\":{\"$object\":{\"$bytes\":\"AP8=\"}}}",
        "{\"$a\":1,\"$b\":{\"$bytes\":\"\"}}",
        "{\"__proto__\":{\"toJSON\":1},\"n\":9007199254740993}"
      })
  void aValueComesBackAsItWentIn(String json) {
    assertThat(sandbox.run(Job.javascript("input").inputJson(json)).valueJson()).isEqualTo(json);
  }

  @Test
  void aReplyAndARowAreReadAsAnInputIs() {
    var random = new Random(17);
    List<Object> values = Stream.generate(() -> generated(random, 4)).limit(300).toList();
    Job echo =
        Job.javascript("await Promise.all(input.map((_, i) => valueAt(i)))")
            .input(values)
            .bind("valueAt", Binding.function(Integer.class, values::get));
    Object expected = sandbox.run(Job.javascript("input").input(values)).value();
    assertThat(sandbox.run(echo).value()).isEqualTo(expected);

    List<Object> rows = new ArrayList<>();
    try (PreparedProgram program =
        sandbox.prepare(Job.javascript("function same(row) { return row }"))) {
      program.batch("same", values.stream(), row -> rows.add(row.value()));
    }
    assertThat(rows).isEqualTo(expected);
  }

  private static Object generated(Random random, int depth) {
    // The last is no key, since the host refuses a lone surrogate there.
    List<String> texts =
        List.of(
            "",
            "0",
            "12",
            "a",
            "$ref",
            "__proto__",
            "é",
            "😀",
            "\"\\",
            "a\n\0",
            "],}",
            "x".repeat(505),
            "\ud800");
    List<Object> scalars =
        List.of(
            true,
            false,
            0,
            -7,
            999_999_999,
            1L << 40,
            Long.MAX_VALUE,
            -2.5e-9,
            Double.NaN,
            new BigDecimal("1.10"));
    int size = random.nextInt(4);
    return switch (random.nextInt(depth == 0 ? 2 : 4)) {
      case 0 -> texts.get(random.nextInt(texts.size()));
      case 1 -> scalars.get(random.nextInt(scalars.size()));
      case 2 -> Stream.generate(() -> generated(random, depth - 1)).limit(size).toList();
      default ->
          random
              .ints(size, 0, texts.size() - 1)
              .distinct()
              .mapToObj(texts::get)
              .collect(Collectors.toMap(key -> key, key -> generated(random, depth - 1)));
    };
  }

  @Test
  void recordsMapThroughJackson() {
    var order =
        new Order(
            Long.MAX_VALUE,
            new BigDecimal("12.5"),
            LocalDate.of(2030, 5, 17),
            List.of("a"),
            new byte[] {1, 2});
    Result result =
        sandbox.run(
            Job.javascript("console.log(typeof input.id, input.due, input.raw); [input]")
                .input(order));
    assertThat(result.stdout()).isEqualTo("bigint 2030-05-17 Uint8Array(2) [ 1, 2 ]\n");
    assertThat(result.value(new TypeReference<List<Order>>() {}))
        .usingRecursiveComparison()
        .isEqualTo(List.of(order));
  }

  @Test
  void builtInTypesBecomePlainData() {
    assertThat(
            run("[new Set([1]), new Map([[1, undefined]]), new Date(0), Buffer.from('a'), new Float32Array([0.5]), new (class { a = 1 })(), new URL('http://a.test')]")
                .valueJson())
        .isEqualTo(
            "[[1],{\"1\":null},\"1970-01-01T00:00:00.000Z\",{\"$bytes\":\"YQ==\"},[0.5],{\"a\":1},\"http://a.test/\"]");
    assertThat(run("[1, 2 ** 40, 2n ** 70n, 0.5, 3n]").value())
        .isEqualTo(List.of(1, 1L << 40, BigInteger.TWO.pow(70), 0.5, 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          const a = { b: [0] }; a.b.push(a); a                         | a cycle at $.b[1]
          ({ rows: [{ f() {} }] })                                     | a function at $.rows[0].f
          [Promise.resolve()]                                          | a Promise at $[0]
          new Map([[{}, 1]])                                           | a Map whose keys
          let a = []; for (let i = 0; i < 500; i++) a = [a]; a         | more than 500 levels at $[0][0]
          """)
  void whatCannotCrossIsAnErrorThatNamesItsPath(String code, String message) {
    assertThat(errorOf(code).message()).contains(message);
  }

  @Test
  void fiveHundredLevelsCross() {
    String json = "[".repeat(500) + "]".repeat(500);
    assertThat(sandbox.run(Job.javascript("input").inputJson(json)).toJson()).contains(json);
    assertThatThrownBy(() -> Job.javascript("").inputJson("[" + json + "]"))
        .hasMessageContaining("500 deep");
  }

  @Test
  void aBadInputIsRefusedWithItsPath() {
    List<Object> cyclic = new ArrayList<>();
    cyclic.add(Map.of("again", cyclic));
    assertThatThrownBy(() -> sandbox.run(Job.javascript("1").input(cyclic)))
        .isInstanceOf(InvalidJobException.class)
        .hasMessage("input: has a cycle at $[0].again");
    assertThatThrownBy(() -> sandbox.run(Job.javascript("1").input(List.of(1, new Object()))))
        .hasMessageContaining("java.lang.Object at $[1]");
  }

  @Test
  void aValueIsNeverQuietlyChangedToFit() {
    assertThatThrownBy(() -> run("2.5").value(Integer.class))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> run("2 ** 40").value(Integer.class))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(run("0.1").value(BigDecimal.class)).isEqualTo("0.1");
    assertThatThrownBy(() -> run("null.x").value())
        .isInstanceOf(GuestException.class)
        .hasMessageContaining("TypeError");
  }

  @Test
  void aGuestThatForgesItsValueGetsAnError() {
    Result result =
        run(
            "Object.prototype.toJSON = function () { return '$integer' in this ? { __proto__: null, $integer: 'x' } : this }; 1n");
    assertThat(result.error().orElseThrow().message()).contains("malformed");
    assertThat(
            errorOf("Object.prototype.toJSON = () => JSON.rawJSON('1e99999999999'); 1n").message())
        .contains("exponent beyond");
  }
}
