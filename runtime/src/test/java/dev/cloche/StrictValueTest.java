package dev.cloche;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.spi.call.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictValueTest {
  public enum Size {
    SMALL
  }

  public record Line<T>(T item, int count) {}

  public record Order(
      String name,
      boolean paid,
      Size size,
      double total,
      List<Line<String>> lines,
      Optional<Integer> rank,
      @Nullable String note) {
    public boolean isEmpty() {
      return lines.isEmpty();
    }
  }

  private static Result orderWith(String field, String json) {
    Map<String, Object> order =
        new HashMap<>(
            Map.of("name", "a", "paid", true, "size", "SMALL", "total", 1, "lines", List.of()));
    if (json == null) {
      order.remove(field);
    } else {
      order.put(field, Value.parse(json).toJava());
    }
    return Result.of(order);
  }

  @Test
  void onlyWhatMayBeAbsentCanBeLeftOut() {
    assertThat(orderWith("lines", "[{\"item\": \"nut\", \"count\": 2}]").strictValue(Order.class))
        .isEqualTo(
            new Order(
                "a", true, Size.SMALL, 1, List.of(new Line<>("nut", 2)), Optional.empty(), null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name  |                               | $.name: it is missing
          paid  |                               | $.paid: it is missing
          name  | null                          | $.name: it must not be null
          name  | 5                             | $.name: it must be a string
          note  | true                          | $.note: it must be a string
          paid  | 1                             | $.paid: it must be true or false
          size  | 0                             | $.size: it must be a string
          total | "1"                           | $.total: it must be a number
          rank  | 1.5                           | $.rank: it must be a whole number
          lines | [null]                        | $.lines[0]: it must not be null
          lines | [{"item": 1, "count": 1}]     | $.lines[0].item: it must be a string
          lines | [{"item": "a"}]               | $.lines[0].count: it is missing
          """)
  void aFaultIsNamedByItsPlace(String field, String json, String message) {
    assertThatThrownBy(() -> orderWith(field, json).strictValue(Order.class))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("at " + message);
  }

  @Test
  void aFloatIsNoIntInEitherForm() {
    Result result = orderWith("lines", "[{\"item\": \"nut\", \"count\": 2.0}]");

    assertThatThrownBy(() -> result.value(Order.class))
        .hasMessageStartingWith("at $.lines[0].count");
    assertThatThrownBy(() -> result.strictValue(Order.class))
        .hasMessageStartingWith("at $.lines[0].count");
  }

  @Test
  void theValueItselfIsNeverNull() {
    assertThatThrownBy(() -> Result.of(null).strictValue(Object.class))
        .hasMessage("at $: it must not be null");
  }
}
