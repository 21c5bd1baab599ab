package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Limits;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.language.SystemState;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSystemTest {
  private static final FileTree LIBRARY =
      FileTree.EMPTY.with(Map.of("/lib/a", () -> "library".getBytes(UTF_8)));

  private TestHost host = new TestHost();

  private FileSystem files() {
    return GuestSystem.of(host, LIBRARY).files();
  }

  private void write(String path, String text) {
    OpenFile file = files().open(files().at(path), Set.of(Flag.WRITE, Flag.CREATE, Flag.TRUNCATE));
    file.write(UTF_8.encode(text));
    file.close();
  }

  private String read(String path) {
    ByteBuffer bytes = ByteBuffer.allocate(100);
    files().open(files().at(path), Set.of(Flag.READ)).read(bytes);
    return UTF_8.decode(bytes.flip()).toString();
  }

  @Test
  void onlyChangesInTheWorkingDirectoryAreReported() {
    host.files =
        JobFiles.NONE.withContents(
            Map.of("same", new byte[] {'x'}, "gone", new byte[1], "kept", new byte[1]));
    write("same", "x");
    write("new", "y");
    write("/tmp/scratch", "z");
    files().unlink(files().at("gone"));

    assertThat(host.system.changedFiles())
        .containsOnlyKeys("gone", "new")
        .containsEntry("gone", null)
        .containsEntry("new", new byte[] {'y'});
    host.system.close();
    assertThat(host.reservedBytes).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "missing, NOENT",
    "file/x, NOTDIR",
    "file/, NOTDIR",
    "loop, LOOP",
    "'', NOENT",
    "../../../etc/passwd, NOENT"
  })
  void aBadPathFailsAsOnLinux(String path, Errno errno) {
    write("file", "");
    files().makeLink("loop", files().at("loop"));

    assertThatThrownBy(() -> read(path)).hasMessage(errno.name());
  }

  @ParameterizedTest
  @ValueSource(strings = {"../tmp", "/tmp", "out"})
  void aConfinedPathCannotLeaveItsFolder(String path) {
    files().makeLink("../tmp", files().at("out"));

    assertThatThrownBy(
            () -> files().find(new Location(files().currentDirectory(), path, true), true))
        .hasMessage("NOTCAPABLE");
  }

  @Test
  void aGrantedFolderNeverChangesAndNoLinkLeadsOutOfIt(@TempDir Path folder) throws IOException {
    Path granted = Files.createDirectory(folder.resolve("granted")).toRealPath();
    Files.writeString(granted.resolve("a"), "the host's");
    Files.createSymbolicLink(
        granted.resolve("leak"), Files.writeString(folder.resolve("secret"), "secret"));
    host.files = JobFiles.NONE.withFolder("/data", granted);

    assertThat(read("/data/a")).isEqualTo("the host's");
    write("/data/a", "the guest's");
    assertThat(read("/data/a")).isEqualTo("the guest's");
    assertThat(granted.resolve("a")).hasContent("the host's");
    assertThatThrownBy(() -> read("/data/leak")).isInstanceOf(Errno.Failure.class);
  }

  @Test
  void neitherALibraryNorASavedSystemIsChangedByALaterCall() {
    write("note", "first");
    SystemState.Saved saved = host.system.save();
    for (int call = 0; call < 2; call++) {
      host = new TestHost();
      host.system = saved.restore(host);
      assertThat(read("note") + " " + read("/lib/a")).isEqualTo("first library");
      write("note", "second");
      write("/lib/a", "changed");
    }
  }

  @Test
  void deletingMakesRoomUnderTheCap() {
    host.limits = Limits.defaults().fileBytes(4);
    write("a", "123");
    assertThatThrownBy(() -> write("b", "45"))
        .isInstanceOf(Halt.class)
        .hasMessageContaining("4 bytes");
    files().unlink(files().at("a"));
    write("b", "4567");
    assertThat(read("b")).isEqualTo("4567");
  }
}
