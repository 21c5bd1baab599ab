package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A restored session's files are as it left them. */
class SavedFilesTest {
  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  private static Session restored(Session session) {
    return SANDBOX.session("python").restore(session.save());
  }

  @Test
  void namesLinksModesAndOpenFilesLast() {
    Session session = SANDBOX.session("python").open();
    session.run(
        """
        import os, fractions
        os.makedirs("a/b"); os.chdir("a")
        log = open("b/log", "w+"); log.write("é" * 9000); log.seek(4)
        open("other", "w").close(); os.symlink("b/log", "soft"); os.chmod("soft", 0o600)
        gone = open("/tmp/gone", "w+"); gone.write("x"); os.remove("/tmp/gone")
        os.remove("/lib/python3.14/this.pyc")
        """);
    String look =
        """
        import colorsys
        gone.seek(0)
        [log.read(2), os.getcwd(), os.listdir(), os.stat("soft").st_size, oct(os.stat("b/log").st_mode), gone.read(), os.path.exists("/lib/python3.14/this.pyc")]
        """;

    assertThat(restored(restored(session)).run(look).valueJson())
        .isEqualTo(
            "[\"éé\",\"/work/a\",[\"b\",\"other\",\"soft\"],18000,\"0o100600\",\"x\",false]");
  }

  @Test
  void aGrantedFolderIsNotStoredAndMustBeGrantedAgain(@TempDir Path folder) throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("sub")).resolve("host"), "the host's");
    Session session = SANDBOX.session("python").open();
    session.run(
        Job.python("import os\nos.listdir('/data/sub')\nopen('/data/sub/own', 'w').close()")
            .folder(folder, "/data"));
    Job look = Job.python("sorted(os.listdir('/data/sub'))");

    assertThat(restored(session).run(look).value()).isEqualTo(List.of("own"));
    assertThat(restored(session).run(look.folder(folder, "/data")).value())
        .isEqualTo(List.of("host", "own"));
  }
}
