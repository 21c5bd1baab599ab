package dev.cloche.spi.wasm;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The stored form of {@link Registers}. What they share with their snapshot's is only a flag. */
final class StoredRegisters {
  private static final int MAX_ENTRIES = 10_000_000;

  private StoredRegisters() {}

  @SuppressWarnings("ReferenceEquality") // An array is shared until it is written to.
  static void write(Registers registers, @Nullable Registers start, StateWriter out) {
    if (!out.flag(start != null && registers.globals() == start.globals())) {
      writeLongs(registers.globals(), out);
    }
    out.number(registers.stackPointer());
    for (int i = 0; i < registers.tables().size(); i++) {
      int[] table = registers.tables().get(i);
      if (!out.flag(start != null && table == start.tables().get(i))) {
        out.cut();
        writeLongs(IntStream.of(table).asLongStream().toArray(), out);
        out.cut();
      }
    }
    out.bytes(registers.droppedSegments().toByteArray());
    out.list(registers.exceptions(), exception -> out.list(exception, out::number));
    out.list(
        registers.links(),
        link -> {
          out.number(link.module().number());
          if (!out.flag(
              start != null
                  && start.links().stream()
                      .anyMatch(
                          same ->
                              same.globals() == link.globals()
                                  && same.module() == link.module()))) {
            out.number(link.memoryBase());
            writeLongs(link.globals(), out);
            out.cut();
          }
        });
  }

  static Registers read(StateReader in, Image image, IntFunction<@Nullable SideModule> modules) {
    Registers start = image.snapshot().registers();
    long[] globals = in.flag() ? start.globals() : readLongs(in);
    StateReader.require(
        globals.length == start.globals().length, "its globals are not its image's");
    int stackPointer = (int) in.number();
    List<int[]> tables = new ArrayList<>();
    for (int[] table : start.tables()) {
      tables.add(
          in.flag()
              ? table
              : LongStream.of(readLongs(in)).mapToInt(entry -> (int) entry).toArray());
    }
    BitSet dropped = BitSet.valueOf(in.bytes(MAX_ENTRIES));
    List<List<Long>> exceptions =
        in.list(MAX_ENTRIES, () -> in.list(Instance.MAX_VALUES + 1, in::number));
    List<Link> links = in.list(SideModule.MAX_NUMBER, () -> readLink(in, start, modules));
    return new Registers(
        globals,
        stackPointer,
        List.copyOf(tables),
        dropped,
        exceptions,
        links.equals(start.links()) ? start.links() : links);
  }

  private static Link readLink(
      StateReader in, Registers start, IntFunction<@Nullable SideModule> modules) {
    int number = in.upTo(SideModule.MAX_NUMBER);
    Optional<Link> link =
        in.flag()
            ? start.links().stream().filter(same -> same.module().number() == number).findAny()
            : Optional.ofNullable(modules.apply(number))
                .map(module -> new Link(module, (int) in.number(), readLongs(in)));
    return link.orElseThrow(
        () -> StateReader.damaged("it links a module that its image does not have"));
  }

  private static void writeLongs(long[] values, StateWriter out) {
    out.number(values.length);
    LongStream.of(values).forEach(out::number);
  }

  private static long[] readLongs(StateReader in) {
    long[] values = new long[in.count(MAX_ENTRIES, Long.BYTES + Integer.BYTES)];
    Arrays.setAll(values, unused -> in.number());
    return values;
  }
}
