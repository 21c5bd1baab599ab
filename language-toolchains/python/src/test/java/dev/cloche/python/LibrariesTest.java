package dev.cloche.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrariesTest {
  private static final Job USE =
      Job.python(
          "import greeter, importlib.metadata as m\ngreeter.calls.append(1)\n[greeter.hello(), greeter.calls, m.version('greeter')]");

  @TempDir Path folder;

  @Test
  void aWheelIsImportableAndCheaperWhenPreloaded() throws IOException {
    Path wheel =
        wheel(
            Map.of(
                "greeter/__init__.py",
                    "import importlib.resources as r\ncalls = []\nTABLE = [n * n for n in range(50000)]\ndef hello(): return r.files(__name__).joinpath('word.txt').read_text()",
                "greeter/word.txt", "hello",
                "greeter-1.2.dist-info/METADATA",
                    "Metadata-Version: 2.1\nName: greeter\nVersion: 1.2\n"));
    Libraries added = Libraries.of("python").add(wheel);
    try (Sandbox plain = Sandbox.builder().libraries(added).build();
        Sandbox preloaded =
            Sandbox.builder().libraries(added.preload("greeter", "importlib.metadata")).build()) {
      for (Sandbox sandbox : List.of(plain, preloaded, preloaded)) {
        assertThat(sandbox.run(USE).valueJson()).isEqualTo("[\"hello\",[1],\"1.2\"]");
      }
      Job bare = Job.python("import greeter");
      assertThat(preloaded.run(bare).usage().fuel())
          .isLessThan(plain.run(bare).usage().fuel() / 10);
      Job chance = Job.python("import random\nrandom.random()");
      assertThat(preloaded.run(chance).value()).isNotEqualTo(preloaded.run(chance).value());
    }
  }

  @Test
  void aLibraryThatCannotWorkIsRefusedByName() throws IOException {
    Libraries compiled = Libraries.of("python").add(wheel(Map.of("fast/core.so", "")));
    assertThatThrownBy(() -> Sandbox.builder().libraries(compiled).build())
        .hasMessageContaining("not pure Python");
    assertThatThrownBy(
            () -> Sandbox.builder().libraries(Libraries.of("py").preload("absent")).build())
        .hasMessageContaining("No module named 'absent'");
  }

  private Path wheel(Map<String, String> files) throws IOException {
    Path wheel = folder.resolve("library-1.2-py3-none-any.whl");
    try (var zip = new ZipOutputStream(Files.newOutputStream(wheel))) {
      for (var file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return wheel;
  }
}
