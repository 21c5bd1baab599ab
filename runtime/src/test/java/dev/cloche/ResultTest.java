package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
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

  @Test
  void streamedJsonHasEveryByteAcrossItsPieces() throws IOException {
    var random = new Random(1);
    for (int length : new int[] {0, 1, 49_151, 49_152, 49_153, 150_001}) {
      byte[] file = new byte[length];
      random.nextBytes(file);
      String text = "\n" + "\uD83D\uDE00".repeat(length / 2);
      Result result = Result.builder().stdout(text).file("$a", file).file("gone", null).build();

      JsonNode json = new ObjectMapper().readTree(result.openJson());

      assertThat(json.get("stdout").asText()).isEqualTo(text);
      assertThat(json.at("/files/$a/$bytes").binaryValue()).isEqualTo(file);
      assertThat(json.at("/files/gone").isNull()).isTrue();
      assertThat(result.openJson()).hasContent(result.toJson());
    }
  }

  @Test
  void emojiAreWrittenAsTheyAreAndLoneSurrogatesAsEscapes() throws IOException {
    assertThat(Result.of(Map.of("😀", "a😀")).valueJson()).isEqualTo("{\"😀\":\"a😀\"}");
    var random = new Random(2);
    String[] pieces = {"😀", "\uD83D", "\uDE00", "a", "é", "\"", "漢"};
    for (int round = 0; round < 300; round++) {
      String text =
          random
              .ints(random.nextInt(round % 10 == 0 ? 9000 : 6), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(Collectors.joining());
      Result result = Result.builder().value(List.of(text)).stdout(text).build();
      JsonNode json =
          new ObjectMapper().readTree(new String(result.openJson().readAllBytes(), UTF_8));
      assertThat(json.get("value").get(0).asText()).isEqualTo(text);
      assertThat(json.get("stdout").asText()).isEqualTo(text);
    }
    assertThat(Result.of(List.of("a" + "😀".repeat(9000))).valueJson()).doesNotContain("\\u");
  }
}
