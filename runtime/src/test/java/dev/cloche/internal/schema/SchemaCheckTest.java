package dev.cloche.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.internal.value.ValueReader;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class SchemaCheckTest {
  private static Object parse(String json) {
    return ValueReader.read(json.replace('`', '"'));
  }

  private static String problem(String schema, Object value) {
    return new SchemaCheck((Map<?, ?>) parse(schema)).problemWith(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {`oneOf`: [{`type`: `integer`}, {`minimum`: 2}]}          | 1             | 3              | only one schema
          {`anyOf`: [{`type`: `integer`}, {`type`: `null`}]}        | null          | `a`            | $ fits none of the allowed forms
          {`type`: [`string`, `null`]}                              | `a`           | 1              | $ must be of type string or null
          {`type`: `string`}                                        | `a`           | {`$bytes`: ``} | $ must be of type string
          {`type`: `number`, `maximum`: 7}                          | 6.5           | {`$number`: `NaN`} | $ must be of type number
          {`maximum`: 7}                                            | 7             | 99999999999999999999 | $ must be at most 7
          {`items`: {`required`: [`id`]}}                           | [{`id`: 1}]   | [{`id`: 1}, {}] | $[1].id is required
          {`required`: [`b`]}                                       | {`b`: {`$bytes`: ``}} | {}     | $.b is required
          {`properties`: {`a`: {}}, `additionalProperties`: false}  | {`a`: 1}      | {`b`: 1}       | $.b is not one of [a]
          {`enum`: [`a`, 2]}                                        | 2             | `b`            | $ must be one of ["a",2]
          {`pattern`: `^(?!x)[a-z]+$`}                              | `abc`         | `abc\\n`       | pattern
          {`not`: {`const`: 1}}                                     | 2             | 1              | must not
          {`uniqueItems`: true}                                     | [1, `1`, [1]] | [{`a`: 1, `b`: 2}, {`b`: 2.0, `a`: 1}] | unique
          {`$defs`: {`n`: {`minimum`: 1}}, `$ref`: `#/$defs/n`}     | 1             | 0              | $ must be at least 1
          {`$schema`: `http://json-schema.org/draft-07/schema#`, `items`: [{`const`: 1}]} | [1, 2] | [2] | $[0] must be one of [1]
          {`$schema`: `urn:unknown`, `$id`: `#/odd`, `format`: `date`, `type`: `string`} | `x` | 1  | string
          {`pattern`: `(`, `maximum`: `x`, `$ref`: `#/nowhere`, `type`: `string`} | `x` | 1         | string
          """)
  void aValueFitsOrTheProblemIsNamed(String schema, String right, String wrong, String problem) {
    assertThat(problem(schema, parse(right))).isNull();
    assertThat(problem(schema, parse(wrong))).contains(problem);
  }

  @Test
  void nothingIsFetched(@TempDir Path folder) throws IOException {
    Path refusing = Files.writeString(folder.resolve("refusing.json"), "false");
    try (var site = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + site.getLocalPort() + "/schema";
      for (String place : List.of(url, refusing.toUri().toString(), "classpath:draft-07/schema")) {
        assertThat(
                problem(
                    "{`$schema`: `%1$s`, `$ref`: `%1$s`, `$dynamicRef`: `%1$s`}".formatted(place),
                    1))
            .isNull();
      }
      site.setSoTimeout(1);
      assertThatThrownBy(site::accept).isInstanceOf(java.net.SocketTimeoutException.class);
    }
  }

  @Test
  void workThatWouldNotEndIsRefused() {
    Object nested = 1;
    for (int depth = 0; depth < 60; depth++) {
      nested = List.of(nested);
    }
    Map<String, Object> cases =
        Map.of(
            "{`pattern`: `^(a+)+\\\\1$`}",
            "a".repeat(60) + "!",
            "{`patternProperties`: {`(.*a){30}x`: {}}}",
            Map.of("a".repeat(80), 1),
            "{`$ref`: `#`}",
            1,
            "{`multipleOf`: 3}",
            BigInteger.TEN.pow(100_000),
            "{`allOf`: [{`items`: {`$ref`: `#`}}, {`items`: {`$ref`: `#`}}]}",
            nested);
    cases.forEach(
        (schema, value) ->
            assertThatThrownBy(() -> problem(schema, value), schema)
                .hasMessageContaining("too complex"));
  }

  @Test
  void itemsWithOneHashAreStillToldApart() {
    List<String> colliding =
        IntStream.range(1 << 17, 2 << 17)
            .mapToObj(bits -> Integer.toBinaryString(bits).replace("0", "Aa").replace("1", "BB"))
            .toList();
    assertThat(problem("{`uniqueItems`: true}", colliding)).isNull();
  }
}
