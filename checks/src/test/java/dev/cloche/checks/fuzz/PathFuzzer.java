package dev.cloche.checks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Whatever a guest does with paths, it reads nothing beside a granted folder and changes nothing in
 * it. The input's first two lines name a file of the job's and the folder's place; each other is a
 * function of {@code node:fs} and its arguments.
 */
public final class PathFuzzer {
  private static final String SECRET = UUID.randomUUID().toString();
  private static final Path GRANTED = grantedFolder();
  private static final String PROGRAM =
      """
      const fs = require("fs");
      const names = "readFile readdir realpath readlink stat mkdir rmdir unlink writeFile rename link symlink copyFile".split(" ");
      for (const [name, ...paths] of input.map((line) => line.split(" "))) {
        try {
          console.log(String(name === "cd" ? process.chdir(paths[0]) : names.includes(name) && fs[name + "Sync"](...paths)));
        } catch {}
      }""";

  private PathFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    List<String> lines = List.of((new String(bytes, UTF_8) + "\n").split("\n", -1));
    try {
      Result result =
          Guests.run(
              Job.javascript(PROGRAM)
                  .input(lines)
                  .file(lines.get(0), "given")
                  .folder(GRANTED, lines.get(1)));
      assertThat(result.stdout()).doesNotContain(SECRET);
      assertThat(result.files())
          .allSatisfy(
              (path, contents) -> {
                assertThat(path.split("/", -1)).doesNotContain("", ".", "..");
                assertThat(contents == null ? "" : new String(contents, UTF_8))
                    .doesNotContain(SECRET);
              });
    } catch (InvalidJobException refusal) {
      assertThat(refusal.field()).isIn("files", "folders");
    }
    assertThat(GRANTED.toFile().list()).containsExactlyInAnyOrder("sub", "up", "out", "in");
    assertThat(Files.readString(GRANTED.resolve("sub/file"))).isEqualTo("granted");
  }

  private static Path grantedFolder() {
    try {
      Path outside = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "paths");
      Path granted = outside.resolve("granted");
      Files.writeString(Files.createDirectories(granted.resolve("sub")).resolve("file"), "granted");
      Files.createSymbolicLink(
          granted.resolve("out"), Files.writeString(outside.resolve("secret"), SECRET));
      Files.createSymbolicLink(granted.resolve("up"), Path.of(".."));
      Files.createSymbolicLink(granted.resolve("in"), Path.of("sub/../sub"));
      return granted;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
