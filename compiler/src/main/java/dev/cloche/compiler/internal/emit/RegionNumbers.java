package dev.cloche.compiler.internal.emit;

import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.pass.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers a split function's regions for its driver. The first numbers are the entries of its
 * widest branch table, so an interpreter's opcode is the number of its handler, with no lookup.
 */
final class RegionNumbers {
  /** Longer tables would spread the opcodes over several drivers. */
  private static final int MAX_TABLE_ENTRIES = 400;

  private final List<Block> table;
  private final List<Block> entries = new ArrayList<>();
  private final Map<Block, Integer> numbers = new HashMap<>();

  RegionNumbers(FlowGraph graph, List<Region> regions) {
    table =
        graph.blocks().stream()
            .filter(
                block ->
                    Region.dispatches(block) && block.exit.targets().size() <= MAX_TABLE_ENTRIES)
            .max(Comparator.comparingInt(block -> block.successors().size()))
            .map(block -> block.exit.targets())
            .orElse(List.of());
    table.forEach(this::add);
    for (Region region : regions) {
      if (!numbers.containsKey(region.entry())) {
        add(region.entry());
      }
    }
  }

  /** The region's first block, for each number. One may have several numbers. */
  List<Block> entries() {
    return entries;
  }

  int of(Block entry) {
    return requireNonNull(numbers.get(entry), "a jump into the middle of a region");
  }

  /** Whether each of a switch's targets has its own position as a number. */
  boolean follow(List<Block> targets) {
    return targets.equals(table);
  }

  private void add(Block entry) {
    numbers.putIfAbsent(entry, entries.size());
    entries.add(entry);
  }
}
