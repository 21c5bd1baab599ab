package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.cloche.Sandbox;
import dev.cloche.SessionStore;
import dev.cloche.Summary;
import dev.cloche.spi.store.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionFolderTest {
  @TempDir Path folder;

  @Test
  void aFolderOfFormatOneOpens() throws IOException {
    Path fixture = Path.of("src/test/resources/sessions-1");
    try (Stream<Path> files = Files.walk(fixture)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folder.resolve(fixture.relativize(file)));
      }
    }
    try (SessionStore store = SessionStores.inFolder(folder);
        Sandbox sandbox = Sandbox.builder().sessionStore(store).build()) {
      Summary summary = sandbox.listSessions("acme", "u-17", "", 9).get(0);

      assertThat(summary.metadata()).isEqualTo(Map.of("topic", "é"));
      assertThat(
              sandbox.findSession("acme", "u-17", summary.id()).orElseThrow().run("6 * 7").value())
          .isEqualTo(42);
    }
  }

  @Test
  void aFolderHasOneStoreAtATimeAndADamagedEntryHarmsNoOther() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve(Entry.newId())).resolve("entry"), "{\"id\": ");
    try (SessionStore store = SessionStores.inFolder(folder);
        Sandbox sandbox = Sandbox.builder().sessionStore(store).build()) {
      assertThatIOException()
          .isThrownBy(() -> SessionStores.inFolder(folder))
          .withMessageContaining("another store");
      assertThat(sandbox.session("js").durable().open().run("1").isOk()).isTrue();
    }
  }

  @Test
  void otherFilesInTheFolderAreLeftAlone() throws IOException {
    Path own =
        Files.writeString(
            Files.createDirectory(folder.resolve("python-scripts")).resolve("mine.py"), "");
    SessionStores.inFolder(folder).close();
    assertThat(own).exists();
  }
}
