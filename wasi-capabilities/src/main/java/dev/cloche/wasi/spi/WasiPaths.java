package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** WASI preview 1: the calls that take paths, and the directories that are open from the start. */
public final class WasiPaths extends WasiCalls {
  private static final int FOLLOW = 1;
  private static final List<Flag> OPEN_FLAGS =
      List.of(Flag.CREATE, Flag.DIRECTORY, Flag.EXCLUSIVE, Flag.TRUNCATE);

  private final Map<OpenFile, byte[]> preopenNames = new HashMap<>();

  /** Serves one instance. */
  public WasiPaths(Memory memory, Host host, FileTree libraries) {
    super(memory, host, libraries);
  }

  /**
   * Opens the working directory as descriptor 3, whose name Go takes for its current directory, and
   * again as {@code .} for C libraries. Then come {@code /tmp}, {@code /dev} and each granted
   * folder. One granted as {@code /} comes first and replaces {@code .}, which C does not tell from
   * it.
   */
  public void preopen() {
    Set<String> folders = host.files().folders().keySet();
    Set<String> names =
        new LinkedHashSet<>(
            folders.contains("/") ? List.of("/", FileSystem.WORK) : List.of(FileSystem.WORK, "."));
    names.addAll(List.of("/tmp", "/dev"));
    names.addAll(folders);
    for (String name : names) {
      OpenFile directory = files().open(files().at(name), Set.of(Flag.DIRECTORY));
      system().descriptors().add(directory);
      preopenNames.put(directory, name.getBytes(UTF_8));
    }
  }

  @Import(module = WASI, value = "fd_prestat_get")
  public int describePreopen(int descriptor, int out) {
    return attempt(() -> memory.writeLong(out, (long) preopenName(descriptor).length << 32));
  }

  @Import(module = WASI, value = "fd_prestat_dir_name")
  public int nameOfPreopen(int descriptor, int buffer, int length) {
    return attempt(
        () -> {
          if (preopenName(descriptor).length > Integer.toUnsignedLong(length)) {
            throw Errno.NAMETOOLONG.failure();
          }
          memory.write(buffer, preopenName(descriptor));
        });
  }

  @Import(module = WASI, value = "path_open")
  public int open(
      int directory,
      int lookup,
      int path,
      int length,
      int openFlags,
      long rights,
      long inheritedRights,
      int descriptorFlags,
      int out) {
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    for (int bit = 0; bit < OPEN_FLAGS.size(); bit++) {
      addIf((openFlags & 1 << bit) != 0, OPEN_FLAGS.get(bit), flags);
    }
    addIf((rights & WasiDescriptors.RIGHT_READ) != 0, Flag.READ, flags);
    addIf((rights & WasiDescriptors.RIGHT_WRITE) != 0, Flag.WRITE, flags);

    addIf((lookup & FOLLOW) == 0, Flag.NO_FOLLOW, flags);
    return attempt(
        () -> {
          OpenFile file = files().open(at(directory, path, length), flags);
          memory.writeInt(
              out, system().descriptors().add(WasiDescriptors.setFlags(file, descriptorFlags)));
        });
  }

  @Import(module = WASI, value = "path_filestat_get")
  public int stat(int directory, int lookup, int path, int length, int out) {
    return attempt(() -> writeStat(out, find(directory, lookup, path, length).stat()));
  }

  @Import(module = WASI, value = "path_filestat_set_times")
  public int setTimes(
      int directory, int lookup, int path, int length, long accessed, long modified, int flags) {
    return attempt(
        () -> setTimes(find(directory, lookup, path, length), accessed, modified, flags));
  }

  @Import(module = WASI, value = "path_create_directory")
  public int makeDirectory(int directory, int path, int length) {
    return attempt(() -> files().makeDirectory(at(directory, path, length)));
  }

  @Import(module = WASI, value = "path_remove_directory")
  public int removeDirectory(int directory, int path, int length) {
    return attempt(() -> files().removeDirectory(at(directory, path, length)));
  }

  @Import(module = WASI, value = "path_unlink_file")
  public int unlink(int directory, int path, int length) {
    return attempt(() -> files().unlink(at(directory, path, length)));
  }

  @Import(module = WASI, value = "path_rename")
  public int rename(
      int directory, int path, int length, int newDirectory, int newPath, int newLength) {
    return attempt(
        () -> files().rename(at(directory, path, length), at(newDirectory, newPath, newLength)));
  }

  @Import(module = WASI, value = "path_link")
  public int link(
      int directory,
      int lookup,
      int path,
      int length,
      int newDirectory,
      int newPath,
      int newLength) {
    return attempt(
        () ->
            files()
                .makeHardLink(
                    find(directory, lookup, path, length), at(newDirectory, newPath, newLength)));
  }

  @Import(module = WASI, value = "path_symlink")
  public int makeLink(int target, int targetLength, int directory, int path, int length) {
    return attempt(
        () ->
            files()
                .makeLink(
                    Location.readPath(memory, target, targetLength), at(directory, path, length)));
  }

  @Import(module = WASI, value = "path_readlink")
  public int readLink(int directory, int path, int length, int buffer, int capacity, int sizeOut) {
    return attempt(
        () -> {
          byte[] target = files().readLink(at(directory, path, length)).getBytes(UTF_8);
          int size = (int) Math.min(target.length, Integer.toUnsignedLong(capacity));
          memory.write(buffer, Arrays.copyOf(target, size));
          memory.writeInt(sizeOut, size);
        });
  }

  private FileSystem files() {
    return system().files();
  }

  private Location at(int directory, int path, int length) {
    return new Location(file(directory).directory(), Location.readPath(memory, path, length), true);
  }

  private Node find(int directory, int lookup, int path, int length) {
    return files().find(at(directory, path, length), (lookup & FOLLOW) != 0);
  }

  private byte[] preopenName(int descriptor) {
    byte[] name = preopenNames.get(file(descriptor));
    if (name == null) {
      throw Errno.BADF.failure();
    }
    return name;
  }

  private static void addIf(boolean condition, Flag flag, Set<Flag> flags) {
    if (condition) {
      flags.add(flag);
    }
  }
}
