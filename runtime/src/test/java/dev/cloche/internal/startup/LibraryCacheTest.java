package dev.cloche.internal.startup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.spi.support.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryCacheTest {
  @TempDir Path home;
  private int preparations;

  @Test
  void workIsDoneOnceForEachKey() {
    assertThat(List.of(start("a"), start("b"), start("a"))).containsExactly("a 1", "b 2", "a 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 12, 23})
  void aFileThatIsCutShortOrChangedIsMadeAgain(int place) throws IOException {
    start("a");
    Path file = onlyFile();
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, place));
    assertThat(start("a")).isEqualTo("a 2");
    whole[place] ^= 1;
    Files.write(file, whole);
    assertThat(List.of(start("a"), start("a"))).containsOnly("a 3");
  }

  @Test
  void withoutAFolderTheWorkIsDoneAtEachStart() throws IOException {
    Files.writeString(folder(), "a file");
    assertThat(List.of(start("a"), start("a"))).containsExactly("a 1", "a 2");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFolderThatAnyoneCanWriteToIsNotTrusted() throws IOException {
    start("a");
    Files.setPosixFilePermissions(folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(start("a")).isEqualTo("a 2");
  }

  @Test
  void whatHasLongBeenUnusedIsRemovedAndNothingElse() throws IOException {
    start("a");
    Path unused = onlyFile();
    Path foreign = Files.writeString(folder().resolve("notes.pack"), "");
    for (Path file : List.of(unused, foreign)) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    start("b");
    assertThat(unused).doesNotExist();
    assertThat(foreign).exists();
  }

  private String start(String key) {
    Pack pack =
        new LibraryCache(folder())
            .get(key, key, () -> Map.of("entry", (key + " " + ++preparations).getBytes(UTF_8)));
    return new String(pack.get("entry"), UTF_8);
  }

  private Path folder() {
    return home.resolve("cache");
  }

  private Path onlyFile() throws IOException {
    try (Stream<Path> files = Files.list(folder())) {
      return files.findFirst().orElseThrow();
    }
  }
}
