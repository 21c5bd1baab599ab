package dev.cloche.server.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
  @ParameterizedTest
  @CsvSource({
    "PT30S, 30000",
    "pt1m30s, 90000",
    "P1D, 86400000",
    "1m30s, 90000",
    "1h 30min, 5400000",
    "1.5s, 1500",
    "5 s, 5000"
  })
  void timesAreReadAsJavaAndGoWriteThem(String text, long millis) {
    assertThat(new Quantities.Time().convert(text)).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "1m30", "P1M", "PT", "-PT5S", "s", ""})
  void aTimeThatIsInDoubtIsRefused(String text) {
    assertThatThrownBy(() -> new Quantities.Time().convert(text))
        .hasMessageContaining("'" + text + "' is not a time");
  }

  @ParameterizedTest
  @CsvSource({"64Mi, 67108864", "1Gi, 1073741824", "512Ki, 524288", "64MB, 64000000"})
  void sizesAreReadAsKubernetesWritesThem(String text, long bytes) {
    assertThat(new Quantities.Bytes().convert(text)).isEqualTo(bytes);
  }

  @Test
  void aTabMaySeparateWhatASpaceMay(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("c.yaml"),
            "a:\tone\t# note\nb:\t\n  c: \t[1,\t2]\n  d:\n    -\t\"x:\ty\"\ne: |\n  p:\tq\nf: one\ttwo\n");

    Node root = YamlReader.read(new Source(file, Map.of()));

    assertThat(root.get("a").text()).isEqualTo("one");
    assertThat(root.get("b").get("c").texts()).containsExactly("1", "2");
    assertThat(root.get("b").get("d").texts()).containsExactly("x:\ty");
    assertThat(root.get("e").text()).isEqualTo("p:\tq\n");
    assertThat(root.get("f").text()).isEqualTo("one\ttwo");
  }
}
