package dev.cloche;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultTest {
  record Point(long x) {}

  @Test
  void aMadeValueIsAsAGuestWouldGiveIt() {
    Result result = Result.of(new Point(3));

    assertThat(result.value()).isEqualTo(Map.of("x", 3));
    assertThat(result.value(Point.class)).isEqualTo(new Point(3));
    assertThat(result.exitCode()).hasValue(0);
  }

  @Test
  void aMadeFailureBehavesAsARealOne() {
    var error = new GuestError("LimitExceeded", "slow", null, null, Limit.TIMEOUT);
    Result result =
        Result.builder()
            .id("7")
            .stdout("so far")
            .file("a", new byte[] {1})
            .stopped(Status.LIMIT_EXCEEDED, error)
            .build();

    assertThatThrownBy(result::value).isInstanceOf(GuestException.class);
    assertThat(result.exitCode()).isEmpty();
    assertThat(result.toJson())
        .contains("\"id\":\"7\"", "limit_exceeded", "so far", "\"limit\":\"timeout\"", "AQ==");
    assertThat(Result.builder().exit(3).build().exitCode()).hasValue(3);
    assertThatThrownBy(() -> Result.builder().stopped(Status.OK, error))
        .hasMessageContaining("cannot be ok");
  }
}
