package dev.cloche.spi.wasm;

import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.spi.wasm.Layout.Signature;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The file that holds an image's layout and snapshot, beside its generated classes. */
public final class ImageFile {
  /** Changes whenever this format does, or anything that generated code links against. */
  private static final int FORMAT_VERSION = 1;

  private ImageFile() {}

  static Image load(Class<?> neighbour, String name) {
    try (InputStream resource = neighbour.getResourceAsStream(name)) {
      if (resource == null) {
        throw new IllegalStateException("the guest image " + name + " is missing from its jar");
      }
      return read(new DataInputStream(new BufferedInputStream(resource)), neighbour);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot load the guest image " + name, e);
    }
  }

  /** Writes all of an image but its classes. */
  public static void write(Image image, Path file) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(FORMAT_VERSION);
      out.writeUTF(image.code().getClass().getName());
      writeLayout(image.layout(), out);
      writeSnapshot(image.snapshot(), out);
    }
  }

  private static Image read(DataInputStream in, Class<?> neighbour)
      throws IOException, ReflectiveOperationException {
    int version = in.readInt();
    if (version != FORMAT_VERSION) {
      throw new IllegalStateException(
          "a guest image was built for format version %s, but this is version %s: use one version of all Cloche's artifacts"
              .formatted(version, FORMAT_VERSION));
    }
    Class<?> code = Class.forName(in.readUTF(), true, neighbour.getClassLoader());
    return new Image((Code) code.getConstructor().newInstance(), readLayout(in), readSnapshot(in));
  }

  private static void writeLayout(Layout layout, DataOutputStream out) throws IOException {
    if (layout.start().isPresent()) {
      throw new IllegalArgumentException("a stored image must have run its start function");
    }
    out.writeInt(layout.signatures().size());
    for (Signature signature : layout.signatures()) {
      out.writeUTF(signature.parameters());
      out.writeUTF(signature.results());
    }
    writeIntArrays(List.of(layout.firstReferences()), out);
    out.writeInt(layout.functions().size());
    for (var function : layout.functions().entrySet()) {
      out.writeUTF(function.getKey());
      out.writeInt(function.getValue().signature());
      out.writeInt(function.getValue().reference());
    }
    out.writeInt(layout.globals().size());
    for (var global : layout.globals().entrySet()) {
      out.writeUTF(global.getKey());
      out.writeInt(global.getValue());
    }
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
        Optional.empty(),
        stackLow,
        maxMemoryPages,
        maxTableSizes,
        tagSizes,
        data,
        readIntArrays(in));
  }

  private static void writeSnapshot(Snapshot snapshot, DataOutputStream out) throws IOException {
    Registers registers = snapshot.registers();
    out.writeInt(snapshot.memoryBytes());
    writeBytes(snapshot.contents(), out);
    out.writeInt(registers.globals().length);
    for (long global : registers.globals()) {
      out.writeLong(global);
    }
    out.writeInt(registers.stackPointer());
    writeIntArrays(registers.tables(), out);
    writeBytes(registers.droppedSegments().toByteArray(), out);
    out.writeInt(registers.exceptions().size());
    for (List<Long> exception : registers.exceptions()) {
      out.writeInt(exception.size());
      for (long value : exception) {
        out.writeLong(value);
      }
    }
  }

  private static Snapshot readSnapshot(DataInputStream in) throws IOException {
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
    return new Snapshot(
        memoryBytes, contents, new Registers(globals, stackPointer, tables, dropped, exceptions));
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
