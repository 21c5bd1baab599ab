package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A guest's open files by number, starting with standard input, output and error. */
public final class Descriptors {
  private static final int MAX_OPEN = 1024;
  private static final List<String> STREAM_PATHS =
      List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");

  private final List<@Nullable OpenFile> table = new ArrayList<>();

  Descriptors(Quota quota) {
    for (int number = 0; number < STREAM_PATHS.size(); number++) {
      add(new StandardStream(number, quota));
    }
  }

  /** Copies another system's. */
  Descriptors(Descriptors original, Quota quota, NodeCopier nodes) {
    var copies = new IdentityHashMap<OpenFile, OpenFile>();
    for (int descriptor = 0; descriptor < original.table.size(); descriptor++) {
      OpenFile file = original.table.get(descriptor);
      if (file != null) {
        OpenFile copy = copies.computeIfAbsent(file, same -> same.duplicate(quota, nodes));
        copy.idleFlags = file.idleFlags;
        put(descriptor, copy);
      }
    }
  }

  /** Reads what {@link #write} wrote. */
  Descriptors(StateReader in, NodeReader nodes, Quota quota) {
    List<OpenFile> files =
        in.list(
            MAX_OPEN,
            () -> {
              OpenFile file =
                  in.flag() ? OpenNode.read(in, nodes, quota) : StandardStream.read(in, quota);
              file.idleFlags = (int) in.number();
              return file;
            });
    List<Integer> places = in.list(MAX_OPEN, () -> in.upTo(files.size()) - 1);
    for (int descriptor = 0; descriptor < places.size(); descriptor++) {
      if (places.get(descriptor) >= 0) {
        put(descriptor, files.get(places.get(descriptor)));
      }
    }
  }

  /** Writes each open file once, and then which of them each descriptor refers to. */
  void write(StateWriter out, NodeWriter nodes) {
    List<OpenFile> files = table.stream().filter(Objects::nonNull).distinct().toList();
    out.list(
        files,
        file -> {
          file.write(out, nodes);
          out.number(file.idleFlags);
        });
    out.list(table, file -> out.number(file == null ? 0 : files.indexOf(file) + 1L));
  }

  /** What a descriptor refers to. */
  public OpenFile get(int descriptor) {
    OpenFile file = descriptor < 0 || descriptor >= table.size() ? null : table.get(descriptor);
    if (file == null) {
      throw Errno.BADF.failure();
    }
    return file;
  }

  /**
   * Opens a path, taking {@code /dev/stdin}, {@code /dev/stdout} and {@code /dev/stderr} as Linux
   * does.
   */
  public int open(FileSystem files, Location location, Set<Flag> flags) {
    int stream = STREAM_PATHS.indexOf(location.path());
    return add(stream >= 0 ? get(stream) : files.open(location, flags));
  }

  /** Gives a file the lowest free descriptor. */
  public int add(OpenFile file) {
    return add(file, 0);
  }

  /** Gives a file the lowest free descriptor that is at least {@code lowest}. */
  public int add(OpenFile file, int lowest) {
    int descriptor = Math.max(0, lowest);
    while (descriptor < table.size() && table.get(descriptor) != null) {
      descriptor++;
    }
    if (descriptor >= MAX_OPEN) {
      file.close();
      throw Errno.MFILE.failure();
    }
    put(descriptor, file);
    return descriptor;
  }

  /** Makes a descriptor refer to a file, closing what it referred to before. */
  public void put(int descriptor, OpenFile file) {
    if (descriptor < 0 || descriptor >= MAX_OPEN) {
      throw Errno.BADF.failure();
    }
    while (table.size() <= descriptor) {
      table.add(null);
    }
    file.references++;
    release(table.set(descriptor, file));
  }

  /** Closes a descriptor. */
  public void close(int descriptor) {
    release(get(descriptor));
    table.set(descriptor, null);
  }

  /** Whether anything but the standard streams is open for writing. */
  public boolean hasWritableFiles() {
    return table.stream().anyMatch(file -> file instanceof OpenNode && file.has(Flag.WRITE));
  }

  private static void release(@Nullable OpenFile file) {
    if (file != null) {
      file.references--;
      file.close();
    }
  }
}
