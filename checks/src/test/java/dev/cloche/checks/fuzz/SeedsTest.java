package dev.cloche.checks.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.reflect.Method;
import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fuzzers without Jazzer: on each seed, and on a few seeded changes to it. */
class SeedsTest {
  private static final int CHANGES = 40;

  static Set<String> fuzzers() {
    return Seeds.FUZZERS.keySet();
  }

  @ParameterizedTest
  @MethodSource("fuzzers")
  void onlyARefusalOrATrapComesOut(String fuzzer) throws NoSuchMethodException {
    Method target = Seeds.FUZZERS.get(fuzzer).getMethod("fuzzerTestOneInput", byte[].class);
    var random = new Random(1);
    for (byte[] seed : Seeds.of(fuzzer)) {
      for (int change = 0; change <= CHANGES; change++) {
        byte[] input = seed.clone();
        if (change > 0) {
          input[random.nextInt(input.length)] = (byte) random.nextInt(256);
        }
        assertThatCode(() -> target.invoke(null, (Object) input))
            .as("hex:" + HexFormat.of().formatHex(input))
            .doesNotThrowAnyException();
      }
    }
  }
}
