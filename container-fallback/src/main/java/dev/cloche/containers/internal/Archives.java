package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  static byte[] pack(TaskPlan plan) {
    String folder = plan.folder().substring(1) + "/";
    String work = plan.directory().replaceFirst("^/+", "").replaceFirst("/*$", "/");
    Map<String, byte[]> entries = new TreeMap<>();
    plan.controlFiles().forEach((name, bytes) -> entries.put(folder + name, bytes));
    if (plan.hasFolder()) {
      entries.put(folder + "out/", new byte[0]);
    }
    plan.task().files().forEach((name, bytes) -> entries.put(work + name, bytes));
    long size =
        entries.values().stream().mapToLong(bytes -> bytes.length + (long) ENTRY_BYTES).sum();
    plan.task().watcher().reserveHeap(2 * size);
    var archive = new ByteArrayOutputStream((int) size);
    try (var tar = new TarArchiveOutputStream(archive, UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (String pipe : plan.pipes()) {
        tar.putArchiveEntry(new TarArchiveEntry(folder + pipe, TarArchiveEntry.LF_FIFO));
        tar.closeArchiveEntry();
      }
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
