package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ActiveDataSegment;
import com.dylibso.chicory.wasm.types.ActiveElement;
import com.dylibso.chicory.wasm.types.Element;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.PassiveDataSegment;
import com.dylibso.chicory.wasm.types.PassiveElement;
import dev.cloche.compiler.spi.External.Storage;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.Registers;
import dev.cloche.spi.wasm.Snapshot;
import dev.cloche.spi.wasm.Trap;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Instantiates a module once, at compile time, into the data that all its instances share. */
public final class Instantiation {
  /** A snapshot stores memory up to its last datum, so a far one would cost the host dearly. */
  private static final int MAX_DATA_END = 128 << 20;

  private Instantiation() {}

  /** What never changes. */
  public static Layout layoutOf(ModuleIndex index) {
    WasmModule module = index.module;
    Map<String, Callee> functions = new TreeMap<>();
    Map<String, Integer> globals = new TreeMap<>();
    for (Export export : index.exports) {
      if (!index.options.exports().test(export.name())) {
        continue;
      }
      if (export.exportType() == ExternalType.FUNCTION) {
        functions.put(export.name(), callee(index, export.index()));
      } else if (export.exportType() == ExternalType.GLOBAL) {
        globals.put(export.name(), index.partsOfGlobal(export.index()).get(0));
      }
    }
    return new Layout(
        List.copyOf(index.signatures()),
        IntStream.rangeClosed(0, index.signatures().size())
            .map(index.references()::firstOf)
            .toArray(),
        functions,
        globals,
        module.startSection().map(start -> callee(index, (int) start.startIndex())),
        index.stackArea().map(StackArea::low).orElse(0),
        index.memory.maximum(),
        index.tables.stream().map(Storage::maximum).toList(),
        IntStream.range(0, index.tagSignatures.size())
            .mapToObj(tag -> index.payloadOf(tag).size())
            .toList(),
        Stream.of(module.dataSection().dataSegments())
            .map(segment -> segment instanceof PassiveDataSegment ? segment.data() : new byte[0])
            .toList(),
        module.elementSection().stream()
            .map(
                segment -> segment instanceof PassiveElement ? entries(index, segment) : new int[0])
            .toList());
  }

  /** The state once the active segments are in place. */
  public static Snapshot snapshotOf(ModuleIndex index) {
    if (index.memory.initial() > Memory.MAX_PAGES) {
      throw new InvalidModuleException(
          "The module starts with 2 GiB of memory or more, which is the limit.");
    }
    long[] globals = index.globals.stream().mapToLong(ModuleIndex.Global::initial).toArray();
    int stackPointer = index.stackArea().map(area -> area.start()).orElse(0);
    var registers =
        new Registers(globals, stackPointer, tables(index), new BitSet(), List.of(), List.of());
    int stackPages = -Math.floorDiv(-stackPointer, Memory.WASM_PAGE_BYTES);
    int memoryBytes = Math.max(index.memory.initial(), stackPages) * Memory.WASM_PAGE_BYTES;
    return new Snapshot(memoryBytes, contents(index, memoryBytes), registers);
  }

  /** The same for a side module, as if its data and its table entries started at 0. */
  public static Snapshot relativeSnapshotOf(ModuleIndex index) {
    try {
      return snapshotOf(index);
    } catch (Trap e) {
      throw new InvalidModuleException(
          "The module cannot be linked: it has a segment outside the room that it asks for.", e);
    }
  }

  private static Callee callee(ModuleIndex index, int function) {
    return new Callee(index.signatureOfFunction(function), index.references().of(function));
  }

  private static int[] entries(ModuleIndex index, Element segment) {
    return segment.initializers().stream().mapToInt(entry -> (int) index.evaluate(entry)).toArray();
  }

  private static List<int[]> tables(ModuleIndex index) {
    List<int[]> tables = index.tables.stream().map(table -> new int[table.initial()]).toList();
    for (Element segment : index.module.elementSection().elements()) {
      if (segment instanceof ActiveElement active) {
        int[] table = tables.get(active.tableIndex());
        int[] entries = entries(index, active);
        long offset = Integer.toUnsignedLong((int) index.evaluate(active.offset()));
        if (offset + entries.length > table.length) {
          throw Trap.outOfBoundsTable();
        }
        System.arraycopy(entries, 0, table, (int) offset, entries.length);
      }
    }
    return tables;
  }

  /** Where the last of the active data segments ends. */
  public static long dataEnd(ModuleIndex index) {
    return activeData(index)
        .mapToLong(data -> offset(index, data) + data.data().length)
        .max()
        .orElse(0);
  }

  private static Stream<ActiveDataSegment> activeData(ModuleIndex index) {
    return Stream.of(index.module.dataSection().dataSegments())
        .filter(ActiveDataSegment.class::isInstance)
        .map(ActiveDataSegment.class::cast);
  }

  private static byte[] contents(ModuleIndex index, int memoryBytes) {
    long end = dataEnd(index);
    if (end > memoryBytes) {
      throw Trap.outOfBoundsMemory();
    }
    if (end > MAX_DATA_END) {
      throw new InvalidModuleException(
          "The module has data beyond the first 128 MiB of memory, which is the limit.");
    }
    var contents = ByteBuffer.allocate((int) end);
    activeData(index)
        .forEach(segment -> contents.put((int) offset(index, segment), segment.data()));
    return contents.array();
  }

  private static long offset(ModuleIndex index, ActiveDataSegment segment) {
    return Integer.toUnsignedLong((int) index.evaluate(segment.offsetInstructions()));
  }
}
