package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrariesTest {
  private static final List<String> PACKAGES = List.of("lodash-es", "zod", "dayjs", "papaparse");

  @TempDir Path folder;

  @Test
  void packagesFromNpmRunTheSameAndForLessFuelWhenPreloaded() {
    Libraries libraries =
        Libraries.of("javascript")
            .add(PACKAGES.stream().map(name -> Path.of("node_modules", name)).toArray(Path[]::new));
    long plain = fuelForUsing(libraries);
    assertThat(fuelForUsing(libraries.preload(PACKAGES.toArray(String[]::new))))
        .isLessThan(plain / 10);
  }

  @Test
  void aPreloadedImageKeepsNothingOfTheCallThatMadeIt() throws IOException {
    writePackage(
        "source",
        "nosy",
        """
        import { env, argv } from 'node:process';
        Math.random(); process.exitCode = 0; module.exports.default = 'stale';
        for await (const chunk of process.stdin);
        export default () => [env.A, argv.slice(1)];""");
    try (Sandbox sandbox =
        sandboxWith(Libraries.of("ts").add(folder.resolve("source")).preload("nosy"))) {
      String code =
          """
          import nosy from 'nosy';
          let text = ''; for await (const chunk of process.stdin) text += chunk;
          [nosy(), process.env.A, text, process.exitCode]""";
      assertThat(
              sandbox
                  .run(Job.javascript(code).env("A", "1").args(List.of("x")).stdin("in"))
                  .valueJson())
          .isEqualTo("[[\"1\",[\"/work/main.js\",\"x\"]],\"1\",\"in\",null]");
      assertThat(sandbox.run(Job.typescript(code)).valueJson())
          .isEqualTo("[[null,[\"/work/main.ts\"]],null,\"\",null]");
      Job random = Job.javascript("Math.random()");
      assertThat(sandbox.run(random).value()).isNotEqualTo(sandbox.run(random).value());
      assertThat(sandbox.run(Job.javascript("await new Promise(() => {})")).isOk()).isFalse();
    }
  }

  @Test
  void aNodeModulesFolderGivesItsPackagesAndNoHiddenFile() throws IOException {
    writePackage("a", "a", "module.exports = require('@s/b') + 1");
    writePackage("@s/b", "@s/b", "module.exports = 1");
    Files.writeString(folder.resolve("a/.env"), "");
    try (Sandbox sandbox = sandboxWith(Libraries.of("js").add(folder))) {
      Job job =
          Job.javascript(
              """
          const fs = require('fs'), seen = [require('a'), fs.readdirSync('/node_modules/a')];
          fs.writeFileSync('/node_modules/a/index.js', 'spoilt'); seen""");
      for (int i = 0; i < 2; i++) {
        assertThat(sandbox.run(job).valueJson()).isEqualTo("[2,[\"index.js\",\"package.json\"]]");
      }
    }
  }

  @Test
  void whatCannotBeReadOrPreloadedIsRefusedAtOnce() throws IOException {
    Libraries none = Libraries.of("js");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sandboxWith(none.add(folder)))
        .withMessageContaining("holds no package");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sandboxWith(none.preload("left-pad")))
        .withMessageContaining("Cannot find module 'left-pad'");
    writePackage("big", "big", "");
    try (var sparse = new RandomAccessFile(folder.resolve("big/data").toFile(), "rw")) {
      sparse.setLength(257 << 20);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sandboxWith(none.add(folder)))
        .withMessageContaining("256 MiB");
  }

  private static long fuelForUsing(Libraries libraries) {
    try (Sandbox sandbox = sandboxWith(libraries)) {
      Result result =
          sandbox.run(
              Job.typescript(
                  """
          import { sumBy } from 'lodash-es';
          import { z } from 'zod';
          import dayjs from 'dayjs';
          import Papa from 'papaparse';
          const Row = z.object({ day: z.string(), n: z.coerce.number() });
          const rows: z.infer<typeof Row>[] =
            z.array(Row).parse(Papa.parse('day,n\\n2030-01-31,2\\nx,3', { header: true }).data);
          [sumBy(rows, 'n'), dayjs(rows[0].day).add(1, 'month').format('MMM D')]"""));
      assertThat(result.valueJson()).as(result.toString()).isEqualTo("[5,\"Feb 28\"]");
      return result.usage().fuel();
    }
  }

  private static Sandbox sandboxWith(Libraries libraries) {
    return Sandbox.builder().libraries(libraries).build();
  }

  private void writePackage(String path, String name, String code) throws IOException {
    Path root = Files.createDirectories(folder.resolve(path));
    Files.writeString(root.resolve("package.json"), "{\"name\": \"" + name + "\"}");
    Files.writeString(root.resolve("index.js"), code);
  }
}
