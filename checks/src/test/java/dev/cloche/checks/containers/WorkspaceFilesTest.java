package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Job;
import dev.cloche.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"small", "dev"})
class WorkspaceFilesTest extends WithEngine {
  @Parameter String image;

  private Workspace open() {
    return sandbox.workspace().containerImage(image).open();
  }

  @Test
  void aViewHasItsOwnWorkingDirectory() {
    Workspace workspace = open();
    Workspace inner = workspace.in("a b").in("c");
    assertThat(inner.run("true").stderr()).contains("/work/a b/c does not exist");

    inner.makeFolder(".");
    inner.write("one", new byte[] {'1'});

    assertThat(stdoutOf(inner.run(Job.shell("pwd; cat one two").file("two", "2"))))
        .isEqualTo("/work/a b/c\n12");
    assertThat(workspace.read("a b/c/two")).containsExactly('2');
  }

  @Test
  void aMoveReplacesAFileAndNeverAFolder() {
    Workspace workspace = open();
    stdoutOf(workspace.run("mkdir folder; echo a >folder/a; echo b >b; echo c >c"));

    workspace.move("b", "c");
    workspace.move("folder", "/tmp/new/place");

    assertThatThrownBy(() -> workspace.move("c", "/tmp/new"))
        .hasMessageContaining("there is a folder");
    assertThatThrownBy(() -> workspace.move("b", "d")).hasMessageContaining("no such file");
    assertThatThrownBy(() -> workspace.move("/work", "/tmp/all"))
        .hasMessageContaining("only what is in it");
    assertThat(stdoutOf(workspace.run("ls; cat c /tmp/new/place/a"))).isEqualTo("c\nb\na\n");
  }

  @Test
  void aFolderComesBackFromItsArchive() {
    Workspace workspace = open();
    stdoutOf(
        workspace.run(
            "mkdir -p site/é; echo 'echo ran' >site/é/run; chmod +x site/é/run; ln -s é/run site/link"));
    var archive = new ByteArrayOutputStream();

    workspace.pack("site", archive);
    workspace.unpack(".", new ByteArrayInputStream(archive.toByteArray()));

    assertThat(stdoutOf(workspace.run("readlink link; ./link"))).isEqualTo("é/run\nran\n");
    assertThatThrownBy(
            () -> workspace.unpack("bad", new ByteArrayInputStream(new byte[] {1, 2, 3})))
        .hasMessageStartingWith("Cannot unpack into bad: ");
    assertThat(workspace.list("/tmp")).isEmpty();
  }

  @Test
  void aLargeFilePassesAsAStream() throws Exception {
    Workspace workspace = open();
    byte[] piece = new byte[1 << 20];
    new Random(2).nextBytes(piece);
    var sent = MessageDigest.getInstance("SHA-256");
    var received = MessageDigest.getInstance("SHA-256");
    var pieces =
        Collections.enumeration(
            Stream.generate(() -> new ByteArrayInputStream(piece)).limit(70).toList());

    workspace.writeFrom("large", new DigestInputStream(new SequenceInputStream(pieces), sent));
    workspace.readTo("large", new DigestOutputStream(OutputStream.nullOutputStream(), received));

    assertThat(received.digest()).isEqualTo(sent.digest());
    assertThatThrownBy(() -> workspace.read("large")).hasMessageContaining("larger than 64 MiB");
  }

  @Test
  void aStreamThatBreaksOffLeavesTheOldFile() throws IOException {
    Workspace workspace = open();
    workspace.write("a", new byte[] {1});
    InputStream closed = InputStream.nullInputStream();
    closed.close();

    assertThatThrownBy(
            () ->
                workspace.writeFrom(
                    "a",
                    new SequenceInputStream(new ByteArrayInputStream(new byte[100_000]), closed)))
        .isInstanceOf(UncheckedIOException.class);

    assertThat(workspace.read("a")).containsExactly(1);
    assertThat(workspace.list(".")).hasSize(1);
  }
}
