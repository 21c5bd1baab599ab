package dev.cloche.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowPluginTest {
  private static final int ROWS = 200_000;

  @Test
  void eachRowHasItsOwnResultInOrder(@TempDir Path folder) throws IOException {
    Path plugin =
        Files.writeString(
            folder.resolve("plugin.js"),
            """
        export function transform(line) {
          const [id, cents] = line.split(",").map(Number);
          if (id === 7) throw new RangeError("unlucky");
          return { id, gross: cents * 2 };
        }""");
    Path input =
        Files.write(
            folder.resolve("in.csv"), IntStream.range(0, ROWS).mapToObj(id -> id + ",50").toList());
    Path output = folder.resolve("out.jsonl");

    RowPlugin.main(new String[] {plugin.toString(), input.toString(), output.toString()});

    List<String> lines = Files.readAllLines(output);
    assertThat(lines).hasSize(ROWS);
    assertThat(lines.get(7)).contains("unlucky");
    assertThat(lines.get(ROWS - 1)).contains("{\"id\":199999,\"gross\":100}");
  }
}
