package dev.cloche.bindings.internal.sessions;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import dev.cloche.spi.support.Records;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One entry's folder. Its file {@code entry} has a line of JSON and then the manifest, and is
 * replaced in one step. Each chunk is a file beside it, which is on the disk before any manifest
 * names it.
 */
record EntryFiles(Path folder) {
  private static final String ENTRY = "entry";
  private static final String NEXT = "entry.next";
  private static final int MAX_HEAD_BYTES = 1 << 20;
  private static final Pattern CHUNK = Pattern.compile("\\p{XDigit}{32}");

  /** Reads the entry, unless a crash came before it was first written. */
  Optional<Entry> readHead() throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(folder.resolve(ENTRY)))) {
      return Optional.of(Records.fromJson(lineOf(in), Entry.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** One that is missing is empty, which is as clearly damaged. */
  byte[] readManifest() throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(folder.resolve(ENTRY)))) {
      lineOf(in);
      return in.readNBytes(Store.MAX_MANIFEST_BYTES + 1);
    } catch (NoSuchFileException e) {
      return new byte[0];
    }
  }

  Map<String, byte[]> readChunks(List<String> names) throws IOException {
    Map<String, byte[]> chunks = new HashMap<>();
    for (String name : names) {
      if (CHUNK.matcher(name).matches() && Files.exists(folder.resolve(name))) {
        try (InputStream in = Files.newInputStream(folder.resolve(name))) {
          chunks.put(name, in.readNBytes(Store.MAX_CHUNK_BYTES + 1));
        }
      }
    }
    return chunks;
  }

  /** Takes the entry without its manifest. */
  void write(Entry head, byte[] manifest, Map<String, byte[]> added, Set<String> removed)
      throws IOException {
    if (Files.notExists(folder)) {
      sync(requireNonNull(Files.createDirectory(folder).getParent()));
    }
    for (var chunk : added.entrySet()) {
      write(folder.resolve(chunk.getKey()), chunk.getValue());
    }
    Path next = folder.resolve(NEXT);
    write(next, Records.toJson(head), new byte[] {'\n'}, manifest);
    Files.move(next, folder.resolve(ENTRY), StandardCopyOption.ATOMIC_MOVE);
    sync(folder);
    for (String name : removed) {
      if (CHUNK.matcher(name).matches()) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
  }

  /** Leaves any file that is not the store's. */
  void delete() throws IOException {
    Files.deleteIfExists(folder.resolve(ENTRY));
    sync(folder);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (name.equals(NEXT) || CHUNK.matcher(name).matches()) {
          Files.delete(file);
        }
      }
    }
    boolean unused = folder.toFile().delete();
  }

  @CanIgnoreReturnValue
  private static byte[] lineOf(InputStream in) throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = in.read();
        next >= 0 && next != '\n' && line.size() < MAX_HEAD_BYTES;
        next = in.read()) {
      line.write(next);
    }
    return line.toByteArray();
  }

  /** A channel would be closed by an interrupt, which a call's end may bring. */
  private static void write(Path file, byte[]... parts) throws IOException {
    try (var out = new FileOutputStream(file.toFile())) {
      for (byte[] part : parts) {
        out.write(part);
      }
      out.getFD().sync();
    }
  }

  /** Windows cannot open a folder, and has no need to. */
  private static void sync(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (var channel = AsynchronousFileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }
}
