package dev.cloche.checks.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.checks.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Types each guide's commands in order, and looks for the output that the guide shows. */
class GuidesTest {
  private static final String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");

  /** A server takes the place of the last, on a free port, as if in a terminal of its own. */
  private static final String TERMINALS =
      """
      set +e
      stop() { if [[ -n $server ]]; then kill "$server" && wait "$server"; fi; }
      trap stop EXIT
      serve() {
        stop
        : >server.log
        "${command[@]}" serve --port 0 "$@" >server.log 2>&1 &
        server=$!
        until address=$(grep -o '127.0.0.1:[0-9]*' server.log); do
          kill -0 "$server" || { cat server.log && exit 1; }
          sleep 0.1
        done
      }
      """;

  /** Tests of their own run what needs the data libraries or a cluster. */
  private static List<Block> commandsAndOutputsOf(Path page) throws IOException {
    return Block.all().stream()
        .filter(
            block -> block.page().equals(page) && List.of("sh", "text").contains(block.language()))
        .filter(block -> !block.code().contains("-Pdata") && !block.code().contains("helm install"))
        .toList();
  }

  static List<Path> guides() throws IOException {
    return Block.all().stream()
        .filter(block -> block.isInGuide() && block.language().equals("sh"))
        .map(Block::page)
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("guides")
  void itCanBeFollowed(Path page, @TempDir Path folder) throws IOException {
    List<Block> blocks = commandsAndOutputsOf(page);
    assumeTrue(
        !blocks.get(0).needsEngine() || ENGINE != null || System.getenv("CI") != null,
        "CLOCHE_TEST_DOCKER names no engine");
    Files.createSymbolicLink(folder.resolve("examples"), Command.ROOT.resolve("examples"));
    Files.writeString(
        folder.resolve("engine.yaml"),
        "{quotas: {maxContainers: 1}, containers: {engine: '%s', images: {default: cloche-test/dev}}}"
            .formatted(ENGINE));
    var script = new StringBuilder(TERMINALS);
    List<String> shown = new ArrayList<>();
    for (Block block : blocks) {
      if (block.language().equals("text")) {
        shown.addAll(block.code().lines().toList());
      } else {
        script.append(withStandIns(block));
      }
    }

    assertThat(Command.shell(folder, script.toString()).output()).containsSubsequence(shown);
  }

  /** Building an image needs a registry. */
  private static String withStandIns(Block commands) {
    return commands
        .replacing(
            "./cloche serve",
            "serve",
            "./cloche",
            "cloche",
            "localhost:8080",
            "$address",
            "--needs",
            "--config engine.yaml --needs")
        .replaceAll("(?m)^docker build .*", "");
  }
}
