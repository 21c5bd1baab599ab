package dev.cloche.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cp314-cp314-manylinux_2_28_x86_64",
        "cp313-cp313-pyemscripten_2025_0_wasm32",
        "cp313-cp313-pyemscripten_2026_0_wasm32"
      })
  void aWheelForAnotherPlatformIsRefusedWithTheCommandThatGetsTheRightOne(String tags)
      throws IOException {
    Libraries foreign =
        Libraries.of("python").add(wheel("fast-2.0-" + tags + ".whl", Map.of("fast.py", "")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Sandbox.builder().libraries(foreign).build())
        .withMessageEndingWith(
            "pip download --only-binary=:all: --platform pyemscripten_2026_0_wasm32 --python-version 3.14 fast==2.0");
  }

  @Test
  void aDamagedWheelOrModuleIsRefusedByName() throws IOException {
    Path cut = Files.writeString(folder.resolve("cut-1-py3-none-any.whl"), "PK");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Sandbox.builder().libraries(Libraries.of("python").add(cut)).build())
        .withMessageContaining("cut-1-py3-none-any.whl is damaged");
    Libraries invalid =
        Libraries.of("python").add(wheel(Map.of("fast/core.so", "\0asm\1\0\0\0\1\77")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Sandbox.builder().libraries(invalid).build())
        .withMessageContaining("cannot compile fast/core.so of library-1.2");
  }

  @Test
  void aTenantHasItsOwnLibrariesBesideTheSharedOnes() throws IOException {
    Path shared = Files.createDirectory(folder.resolve("shared"));
    Files.move(
        project("tax", "1.0", "RATE = 1", "tax/old.py"),
        shared.resolve("tax-1.0-py3-none-any (1).whl"));
    Files.move(
        project("unit", "3", "", "unit/more.py"), shared.resolve("unit-3-py2.py3-none-any.whl"));
    Libraries own =
        Libraries.of("python").add(project("tax", "2.0", "RATE = 2", "tax/new.py")).preload("tax");
    Job job =
        Job.python("import os, tax, unit\n[tax.RATE, 'old.py' in os.listdir(tax.__path__[0])]");
    try (Sandbox sandbox =
            Sandbox.builder()
                .libraries("acme", own)
                .libraries(Libraries.of("py").add(shared))
                .build();
        Session session = sandbox.session("python").tenant("acme").open()) {
      assertThat(sandbox.run(job.tenant("acme")).valueJson()).isEqualTo("[2,false]");
      assertThat(session.run(job).valueJson()).isEqualTo("[2,false]");
      assertThat(sandbox.run(job.tenant("other")).valueJson()).isEqualTo("[1,true]");
      assertThat(sandbox.declarations(job.tenant("acme")).python())
          .isEqualTo("# Libraries that can be imported: tax 2.0, unit 3\n");
      assertThat(sandbox.run(Job.python("import scipy")).error().orElseThrow().message())
          .isEqualTo(
              "No module named 'scipy'. This sandbox has the standard library and: tax 1.0, unit 3. Do without the module, or have the sandbox's operator add it to its libraries.");
    }
  }

  @Test
  void aLaterStartTakesWhatIsPreparedUntilALibraryChanges() throws IOException {
    String code = "import os; DRAWN = os.urandom(8).hex()";
    Object first = drawnAtStartWith(project("dice", "1", code, "dice/a.py"));
    assertThat(drawnAtStartWith(folder.resolve("dice-1-py3-none-any.whl"))).isEqualTo(first);
    assertThat(drawnAtStartWith(project("dice", "1", code, "dice/b.py"))).isNotEqualTo(first);
  }

  @Test
  void aFolderGivesNoLinkAndNoHiddenFileThoughItMayBeALinkItself() throws IOException {
    Path modules = Files.createDirectory(folder.resolve("modules"));
    Files.writeString(modules.resolve("own.py"), "");
    Files.writeString(modules.resolve(".env"), "secret");
    Files.createSymbolicLink(
        modules.resolve("linked.txt"), Files.writeString(folder.resolve("private"), "secret"));
    Libraries added =
        Libraries.of("python").add(Files.createSymbolicLink(folder.resolve("alias"), modules));

    try (Sandbox sandbox = Sandbox.builder().libraries(added).build()) {
      assertThat(
              sandbox
                  .run(Job.python("import own, os; os.listdir(os.path.dirname(own.__file__))"))
                  .valueJson())
          .contains("own.py")
          .doesNotContain(".env", "linked.txt");
    }
  }

  private Object drawnAtStartWith(Path wheel) {
    try (Sandbox sandbox =
        Sandbox.builder()
            .libraryCache(folder.resolve("cache"))
            .libraries(Libraries.of("python").add(wheel).preload("dice"))
            .build()) {
      return sandbox.run(Job.python("import dice; dice.DRAWN")).value();
    }
  }

  private Path project(String name, String version, String code, String otherFile)
      throws IOException {
    String full = name + "-" + version;
    return wheel(
        full + "-py3-none-any.whl",
        Map.of(name + "/__init__.py", code, otherFile, "", full + ".dist-info/METADATA", ""));
  }

  private Path wheel(Map<String, String> files) throws IOException {
    return wheel("library-1.2-py3-none-any.whl", files);
  }

  private Path wheel(String name, Map<String, String> files) throws IOException {
    Path wheel = folder.resolve(name);
    try (var zip = new ZipOutputStream(Files.newOutputStream(wheel))) {
      for (var file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return wheel;
  }
}
