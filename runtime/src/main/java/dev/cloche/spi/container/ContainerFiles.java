package dev.cloche.spi.container;

import dev.cloche.Workspace;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * A container's files. Its methods block, and throw {@link dev.cloche.ContainerException}, or
 * {@link java.io.UncheckedIOException} for the caller's own stream.
 */
public interface ContainerFiles {
  /** Copies a file out, unless it is larger than {@code maxBytes}. */
  void read(String path, long maxBytes, OutputStream target);

  /** Replaces a file with all of a stream. */
  void write(String path, InputStream contents);

  /** The same for bytes that are at hand, which is quicker. */
  void write(String path, byte[] contents);

  /** Lists a folder. */
  List<Workspace.Entry> list(String path);

  /** Deletes a file or a folder. */
  void delete(String path);

  /** Gives a file or a folder another path. */
  void move(String from, String to);

  /** Makes a folder, and those above it. */
  void makeFolder(String path);

  /** Copies out what is in a folder, as a gzipped tar archive. */
  void pack(String folder, OutputStream target);

  /** Unpacks a tar archive, gzipped or not, into a folder. */
  void unpack(String folder, InputStream archive);
}
