package dev.cloche.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Result;
import dev.cloche.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest extends WithSandbox {
  private static final String CARD =
      """
      class Card:
          def _repr_png_(self): return b"png", {"width": 1}
          def _repr_html_(self): return "<b>card</b>"
          def _repr_latex_(self): return None
          def __repr__(self): return "Card"
      """;

  @Test
  void whatIsDisplayedComesInOrderAndInEachForm() {
    Result result = sandbox.run(Job.python(CARD + "display('text', [1], Card)\nCard()"));

    assertThat(result.value()).isNull();
    assertThat(result.outputs())
        .map(output -> output.text("text/plain").orElseThrow())
        .containsExactly("text", "[1]", "<class '__main__.Card'>", "Card");
    assertThat(result.outputs().get(3).bytes("image/png")).contains("png".getBytes(UTF_8));
    assertThat(result.toJson())
        .contains(
            "{\"image/png\":{\"$bytes\":\"cG5n\"},\"text/html\":\"<b>card</b>\",\"text/plain\":\"Card\"}]");
  }

  @Test
  void aPlainValueIsNotDisplayedAndAFailureKeepsWhatWas() {
    assertThat(sandbox.run(Job.python("[1, 2]")).outputs()).isEmpty();
    assertThat(sandbox.run(Job.python("display(1)\n1 / 0")).outputs()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "'x' * 3_000_000"})
  void endlessDisplayingMeetsALimit(String item) {
    Result result = sandbox.run(Job.python("while True: display(" + item + ")"));

    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.VALUE);
    assertThat(result.outputs()).hasSizeBetween(2, 1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "null", "{\"png\": 1}", "{\"$bytes\": \"\"}", "{"})
  void theHostTakesNothingButMediaTypes(String json) {
    Result result =
        sandbox.run(
            Job.python("import _cloche_host; _cloche_host.display(inputs.encode())").input(json));

    assertThat(result.status()).isEqualTo(Status.ERROR);
    assertThat(result.outputs()).isEmpty();
  }
}
