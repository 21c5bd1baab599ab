package dev.cloche.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.Tier;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/**
 * Appends each record to a file, as one line of {@link AuditRecord#toJson}. Thread-safe. Close it
 * after its sandbox.
 *
 * <p>A line has reached the operating system before the job's caller has its result, but is not
 * forced to the disk. The file is never rotated.
 */
public final class JsonLinesAudit implements AuditListener, Closeable {
  // Not a channel, which an interrupted caller would close for everyone.
  private final FileOutputStream out;

  /** Whether a crash or a full disk may have left half a line, which must not spoil the next. */
  private boolean isMidLine;

  private JsonLinesAudit(Path file) throws IOException {
    isMidLine = endsMidLine(file);
    out = new FileOutputStream(file.toFile(), true);
  }

  /** Opens a file. Records hold code, so a new file is readable by its owner alone. */
  public static JsonLinesAudit open(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } catch (FileAlreadyExistsException expected) {
        // An existing file keeps the permissions that its operator gave it.
      }
    }
    return new JsonLinesAudit(file);
  }

  @Override
  public void record(AuditRecord record) {
    append(record.toJson());
  }

  /**
   * Writes a line with the status {@code started} before work in a container, ahead of its last.
   */
  @Override
  public void started(AuditRecord record) {
    if (record.tier().equals(Optional.of(Tier.CONTAINER))) {
      append(record.toJson());
    }
  }

  @Override
  public synchronized void close() throws IOException {
    out.close();
  }

  private synchronized void append(String json) {
    byte[] line = ((isMidLine ? "\n" : "") + json + "\n").getBytes(UTF_8);
    isMidLine = true;
    try {
      out.write(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    isMidLine = false;
  }

  private static boolean endsMidLine(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) == 0) {
      return false;
    }
    try (var existing = new RandomAccessFile(file.toFile(), "r")) {
      existing.seek(existing.length() - 1);
      return existing.read() != '\n';
    }
  }
}
