package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.ContainerException;
import dev.cloche.Workspace.Entry;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A container's files, reached as the guest's own user, so that no link leads anywhere else. */
record WorkspaceFiles(DockerContainer container) {
  private static final int MAX_READ_BYTES = 64 << 20;
  private static final int NO_SUCH_FILE = 44;
  private static final Pattern ENTRY =
      Pattern.compile("(\\p{XDigit}{1,4}) (\\d{1,18}) \\./([^/]+)/\n");
  private static final Map<Integer, Entry.Type> TYPES =
      Map.of(0x8, Entry.Type.FILE, 0x4, Entry.Type.DIRECTORY, 0xA, Entry.Type.LINK);

  byte[] read(String path) {
    return perform("read", path, MAX_READ_BYTES + 1, null);
  }

  void write(String path, byte[] contents) {
    perform("write", path, contents.length, contents);
  }

  List<Entry> list(String path) {
    return ENTRY
        .matcher(new String(perform("list", path, 0, null), UTF_8))
        .results()
        .map(
            entry ->
                new Entry(
                    entry.group(3),
                    TYPES.getOrDefault(
                        Integer.parseInt(entry.group(1), 16) >> 12, Entry.Type.OTHER),
                    Long.parseLong(entry.group(2))))
        .sorted(Comparator.comparing(Entry::name))
        .toList();
  }

  void delete(String path) {
    perform("delete", path, 0, null);
  }

  private byte[] perform(String operation, String path, int length, byte @Nullable [] input) {
    String absolute = path.startsWith("/") ? path : Confinement.WORK + "/" + path;
    String failure = "Cannot " + operation + " " + path + ": ";
    // The engine's stream ends in the same way whether or not it was cut.
    String ending = UUID.randomUUID().toString();
    try (Exec exec =
        Exec.script(
            container,
            Script.FILES.command(operation, absolute, length, ending),
            input,
            Duration.ofMinutes(1))) {
      byte[] output = exec.readNBytes(MAX_READ_BYTES + ending.length() + 1);
      int size = output.length - ending.length();
      if (size > MAX_READ_BYTES) {
        throw new ContainerException(
            ContainerException.Reason.REFUSED,
            failure + "it is larger than " + Units.bytes(MAX_READ_BYTES) + ".");
      }
      int status = exec.finish(rest -> {});
      if (status == NO_SUCH_FILE) {
        throw new ContainerException(
            ContainerException.Reason.NOT_FOUND, failure + "there is no such file.");
      }
      if (status != 0) {
        throw new ContainerException(ContainerException.Reason.REFUSED, failure + exec.complaint());
      }
      if (size < 0 || !new String(output, size, ending.length(), UTF_8).equals(ending)) {
        throw new ContainerException(
            ContainerException.Reason.UNAVAILABLE, failure + "the engine's answer was cut short.");
      }
      return Arrays.copyOf(output, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
