package dev.cloche.spi.wasm;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.spi.wasm.Layout.Signature;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The file that holds an image's layout and snapshot, beside its generated classes. */
public final class ImageFile {
  /** Changes whenever this format does, or anything that generated code links against. */
  private static final int FORMAT_VERSION = 2;

  private ImageFile() {}

  static Image load(Class<?> neighbour, String name) {
    try (InputStream resource = neighbour.getResourceAsStream(name)) {
      if (resource == null) {
        throw new IllegalStateException("the guest image " + name + " is missing from its jar");
      }
      return read(new BufferedInputStream(resource), neighbour.getClassLoader());
    } catch (IOException e) {
      throw new IllegalStateException("cannot load the guest image " + name, e);
    }
  }

  /** Writes all of an image but its classes. */
  public static void write(Image image, OutputStream file) throws IOException {
    var out = new DataOutputStream(file);
    out.writeInt(FORMAT_VERSION);
    out.writeUTF(image.code().getClass().getName());
    writeLayout(image.layout(), out);
    writeSnapshot(image.snapshot(), out);
  }

  /** Reads an image that has linked nothing, and takes its classes from a loader. */
  public static Image read(InputStream file, ClassLoader classes) throws IOException {
    var in = new DataInputStream(file);
    int version = in.readInt();
    if (version != FORMAT_VERSION) {
      throw new IllegalStateException(
          "a guest image was built for format version %s, but this is version %s: use one version of all Cloche's artifacts"
              .formatted(version, FORMAT_VERSION));
    }
    return new Image(
        newCode(in.readUTF(), classes),
        readLayout(in),
        readSnapshot(in, Map.<Integer, SideModule>of()::get));
  }

  /** Makes the way into a module's generated code. */
  public static Code newCode(String entryClass, ClassLoader classes) {
    try {
      return Class.forName(entryClass, true, classes)
          .asSubclass(Code.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load generated code", e);
    }
  }

  private static void writeLayout(Layout layout, DataOutputStream out) throws IOException {

    out.writeInt(layout.signatures().size());
    for (Signature signature : layout.signatures()) {
      out.writeUTF(signature.parameters());
      out.writeUTF(signature.results());
    }
    writeIntArrays(List.of(layout.firstReferences()), out);
    out.writeInt(layout.functions().size());
    for (var function : new TreeMap<>(layout.functions()).entrySet()) {
      out.writeUTF(function.getKey());
      out.writeInt(function.getValue().signature());
      out.writeInt(function.getValue().reference());
    }
    out.writeInt(layout.globals().size());
    for (var global : new TreeMap<>(layout.globals()).entrySet()) {
      out.writeUTF(global.getKey());
      out.writeInt(global.getValue());
    }
    Callee start = layout.start().orElse(new Callee(0, 0));
    out.writeInt(start.signature());
    out.writeInt(start.reference());
    out.writeInt(layout.stackLow());
    out.writeInt(layout.maxMemoryPages());
    writeSizes(layout.maxTableSizes(), out);
    writeSizes(layout.tagSizes(), out);
    out.writeInt(layout.dataSegments().size());
    for (byte[] segment : layout.dataSegments()) {
      writeBytes(segment, out);
    }
    writeIntArrays(layout.elementSegments(), out);
  }

  private static Layout readLayout(DataInputStream in) throws IOException {
    List<Signature> signatures = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      signatures.add(new Signature(in.readUTF(), in.readUTF()));
    }
    int[] firstReferences = readIntArrays(in).get(0);
    Map<String, Callee> functions = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      functions.put(in.readUTF(), new Callee(in.readInt(), in.readInt()));
    }
    Map<String, Integer> globals = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      globals.put(in.readUTF(), in.readInt());
    }
    var start = new Callee(in.readInt(), in.readInt());
    int stackLow = in.readInt();
    int maxMemoryPages = in.readInt();
    List<Integer> maxTableSizes = readSizes(in);
    List<Integer> tagSizes = readSizes(in);
    List<byte[]> data = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      data.add(readBytes(in));
    }
    return new Layout(
        signatures,
        firstReferences,
        functions,
        globals,
        Optional.of(start).filter(function -> function.reference() != 0),
        stackLow,
        maxMemoryPages,
        maxTableSizes,
        tagSizes,
        data,
        readIntArrays(in));
  }

  /** Writes a state alone. Of its side modules it writes only the numbers. */
  public static void writeSnapshot(Snapshot snapshot, DataOutputStream out) throws IOException {
    Registers registers = snapshot.registers();
    out.writeInt(snapshot.memoryBytes());
    writeBytes(snapshot.contents(), out);
    writeLongs(registers.globals(), out);
    out.writeInt(registers.stackPointer());
    writeIntArrays(registers.tables(), out);
    writeBytes(registers.droppedSegments().toByteArray(), out);
    out.writeInt(registers.exceptions().size());
    for (List<Long> exception : registers.exceptions()) {
      writeLongs(exception.stream().mapToLong(Long::longValue).toArray(), out);
    }
    out.writeInt(registers.links().size());
    for (Link link : registers.links()) {
      out.writeInt(link.module().number());
      out.writeInt(link.memoryBase());
      writeLongs(link.globals(), out);
    }
  }

  /** Reads a state, and finds each of its side modules by number. */
  public static Snapshot readSnapshot(DataInputStream in, IntFunction<@Nullable SideModule> modules)
      throws IOException {
    int memoryBytes = in.readInt();
    byte[] contents = readBytes(in);
    long[] globals = readLongs(in);
    int stackPointer = in.readInt();
    List<int[]> tables = readIntArrays(in);
    BitSet dropped = BitSet.valueOf(readBytes(in));
    List<List<Long>> exceptions = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      exceptions.add(Arrays.stream(readLongs(in)).boxed().toList());
    }
    List<Link> links = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      links.add(new Link(requireNonNull(modules.apply(in.readInt())), in.readInt(), readLongs(in)));
    }
    return new Snapshot(
        memoryBytes,
        contents,
        new Registers(globals, stackPointer, tables, dropped, exceptions, List.copyOf(links)));
  }

  private static void writeSizes(List<Integer> sizes, DataOutputStream out) throws IOException {
    out.writeInt(sizes.size());
    for (int size : sizes) {
      out.writeInt(size);
    }
  }

  private static List<Integer> readSizes(DataInputStream in) throws IOException {
    List<Integer> sizes = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      sizes.add(in.readInt());
    }
    return sizes;
  }

  private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  private static void writeLongs(long[] values, DataOutputStream out) throws IOException {
    out.writeInt(values.length);
    for (long value : values) {
      out.writeLong(value);
    }
  }

  private static long[] readLongs(DataInputStream in) throws IOException {
    long[] values = new long[in.readInt()];
    ByteBuffer.wrap(in.readNBytes(values.length * Long.BYTES)).asLongBuffer().get(values);
    return values;
  }

  private static void writeIntArrays(List<int[]> arrays, DataOutputStream out) throws IOException {
    out.writeInt(arrays.size());
    for (int[] array : arrays) {
      out.writeInt(array.length);
      for (int value : array) {
        out.writeInt(value);
      }
    }
  }

  private static List<int[]> readIntArrays(DataInputStream in) throws IOException {
    List<int[]> arrays = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      int[] array = new int[in.readInt()];
      ByteBuffer.wrap(in.readNBytes(array.length * Integer.BYTES)).asIntBuffer().get(array);
      arrays.add(array);
    }
    return arrays;
  }
}
