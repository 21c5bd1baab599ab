package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.container.Container;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs what a task starts with. */
final class Archives {
  private static final int ENTRY_BYTES = 2048;

  private Archives() {}

  /** Returns a tar archive to unpack at the root. */
  static byte[] pack(
      String folder,
      Map<String, byte[]> control,
      Map<String, byte[]> work,
      Container.Watcher watcher) {
    Map<String, byte[]> entries = new TreeMap<>();
    control.forEach((name, bytes) -> entries.put(folder.substring(1) + "/" + name, bytes));
    if (!control.isEmpty()) {
      entries.put(folder.substring(1) + "/out/", new byte[0]);
    }
    work.forEach((name, bytes) -> entries.put(Confinement.WORK.substring(1) + "/" + name, bytes));
    long size =
        entries.values().stream().mapToLong(bytes -> bytes.length + (long) ENTRY_BYTES).sum();
    watcher.reserveHeap(2 * size);
    var archive = new ByteArrayOutputStream((int) size);
    try (var tar = new TarArchiveOutputStream(archive, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (var file : entries.entrySet()) {
        var entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        tar.putArchiveEntry(entry);
        tar.write(file.getValue());
        tar.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return archive.toByteArray();
  }
}
