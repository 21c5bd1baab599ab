package dev.cloche.javascript.internal;

import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.Directory;
import dev.cloche.wasi.spi.Errno;
import dev.cloche.wasi.spi.FileSystem;
import dev.cloche.wasi.spi.FileSystem.Flag;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.Location;
import dev.cloche.wasi.spi.Node;
import dev.cloche.wasi.spi.OpenFile;
import dev.cloche.wasi.spi.Stat;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * JavaScript's face of the guest's system, which host.js documents. A guest may pass anything, and
 * bytes move straight between its memory and the file.
 */
final class FileFunctions {

  static final int FIRST_NUMBER = 128;
  static final List<String> NAMES =
      List.of(
          "open",
          "close",
          "read",
          "write",
          "resize",
          "stat",
          "entry",
          "mkdir",
          "rmdir",
          "unlink",
          "rename",
          "link",
          "symlink",
          "readlink",
          "realpath",
          "chmod",
          "utimes",
          "chdir");

  private static final int ACCESS_BITS = 3;
  private static final int READ_ONLY = 0;
  private static final int WRITE_ONLY = 1;

  /** Linux's bits, which {@code fs.constants} has too. */
  private static final Map<Flag, Integer> FLAG_BITS =
      Map.of(
          Flag.CREATE,
          0x40,
          Flag.EXCLUSIVE,
          0x80,
          Flag.TRUNCATE,
          0x200,
          Flag.APPEND,
          0x400,
          Flag.DIRECTORY,
          0x10000,
          Flag.NO_FOLLOW,
          0x20000);

  private static final int STAT_FIELDS = 6;
  private static final double NANOS_PER_MILLI = 1e6;

  private final QuickJs js;
  private final GuestSystem system;

  FileFunctions(QuickJs js, GuestSystem system) {
    this.js = js;
    this.system = system;
  }

  /** A failure is thrown into the guest as the name of its error number. */
  long call(String name, long first, long second, long third) {
    try {
      return switch (name) {
        case "open" ->
            js.newNumber(system.descriptors().add(files().open(at(first), flagsOf(second))));
        case "read" -> read(openFile(first), second, (long) js.toNumber(third));
        case "stat" ->
            describe(
                QuickJs.isString(first)
                    ? files().find(at(first), second == QuickJs.TRUE).stat()
                    : openFile(first).stat());
        case "entry" -> entry(openFile(first), (long) js.toNumber(second));
        case "readlink" -> js.newString(files().readLink(at(first)));
        case "realpath" -> js.newString(files().realPath(at(first)));
        default -> {
          change(name, first, second, third);
          yield QuickJs.UNDEFINED;
        }
      };
    } catch (Errno.Failure e) {
      js.api("JS_Throw", js.newString("E" + e.errno().name()));
      throw new QuickJs.PendingException();
    }
  }

  private void change(String name, long first, long second, long third) {
    switch (name) {
      case "close" -> system.descriptors().close((int) js.toNumber(first));
      case "write" -> write(openFile(first), second, (long) js.toNumber(third));
      case "resize" -> openFile(first).resize((long) js.toNumber(second));
      case "mkdir" -> files().makeDirectory(at(first));
      case "rmdir" -> files().removeDirectory(at(first));
      case "unlink" -> files().unlink(at(first));
      case "rename" -> files().rename(at(first), at(second));
      case "link" -> files().makeHardLink(files().find(at(first), false), at(second));
      case "symlink" -> files().makeLink(pathOf(first), at(second));
      case "chmod" -> node(first).setPermissions((int) js.toNumber(second));
      case "utimes" -> node(first).setTimes(nanosOf(second), nanosOf(third));
      case "chdir" -> files().changeDirectory(node(first));
      default -> throw new Trap("it called an unknown host function");
    }
  }

  private long read(OpenFile file, long array, long position) {
    int count =
        js.readBytes(
            array,
            (address, length) -> {
              ByteBuffer target = js.instance.writableView(address, length);
              if (position < 0) {
                file.read(target);
              } else {
                file.readAt(position, target);
              }
              return target.position();
            });
    return js.newNumber(count);
  }

  private void write(OpenFile file, long array, long position) {
    ByteBuffer source = js.readBytes(array, js.instance::view);
    if (position < 0 || file.has(Flag.APPEND)) {
      file.write(source);
    } else {
      file.writeAt(position, source);
    }
  }

  private long describe(Stat stat) {
    return js.newUint8Array(
        STAT_FIELDS * Double.BYTES,
        fields ->
            fields
                .putDouble(stat.mode())
                .putDouble((double) stat.inode())
                .putDouble(stat.links())
                .putDouble((double) stat.size())
                .putDouble((double) stat.accessedNanos() / NANOS_PER_MILLI)
                .putDouble((double) stat.modifiedNanos() / NANOS_PER_MILLI));
  }

  private long entry(OpenFile directory, long from) {
    Directory.Entry entry = directory.entryFrom(from);
    return entry == null
        ? QuickJs.UNDEFINED
        : js.newString(entry.position() + "/" + entry.node().stat().mode() + "/" + entry.name());
  }

  private Set<Flag> flagsOf(long value) {
    int bits = (int) js.toNumber(value);
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    if ((bits & ACCESS_BITS) != WRITE_ONLY) {
      flags.add(Flag.READ);
    }
    if ((bits & ACCESS_BITS) != READ_ONLY) {
      flags.add(Flag.WRITE);
    }
    FLAG_BITS.forEach(
        (flag, bit) -> {
          if ((bits & bit) != 0) {
            flags.add(flag);
          }
        });
    return flags;
  }

  private OptionalLong nanosOf(long millis) {
    return OptionalLong.of((long) (js.toNumber(millis) * NANOS_PER_MILLI));
  }

  private Node node(long pathOrDescriptor) {
    return QuickJs.isString(pathOrDescriptor)
        ? files().find(at(pathOrDescriptor), true)
        : openFile(pathOrDescriptor).node();
  }

  private OpenFile openFile(long descriptor) {
    return system.descriptors().get((int) js.toNumber(descriptor));
  }

  private Location at(long path) {
    return files().at(pathOf(path));
  }

  private String pathOf(long path) {
    return js.readText(path, (address, length) -> Location.readPath(js.instance, address, length));
  }

  private FileSystem files() {
    return system.files();
  }
}
