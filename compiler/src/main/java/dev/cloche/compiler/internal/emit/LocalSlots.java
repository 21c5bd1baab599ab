package dev.cloche.compiler.internal.emit;

import dev.cloche.compiler.internal.ir.Variable;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Type;

/**
 * Gives variables JVM slots within one method. One that spans blocks keeps its slot; the others
 * share slots from block to block, which keeps the interpreter's frames small.
 */
final class LocalSlots {
  private final Map<Integer, Integer> lasting = new HashMap<>();
  private final Map<Integer, Integer> passing = new HashMap<>();
  private int firstPassing;
  private int next;

  /** Takes the next slots for a value that is not a variable. */
  int reserve(Type type) {
    int slot = firstPassing;
    firstPassing += type.getSize();
    return slot;
  }

  /** Gives a variable the next slots for the whole method. Call this before the first block. */
  void keep(Variable variable) {
    lasting.computeIfAbsent(variable.id(), unused -> reserve(variable.type()));
  }

  void startBlock() {
    passing.clear();
    next = firstPassing;
  }

  int of(Variable variable) {
    Integer slot = lasting.getOrDefault(variable.id(), passing.get(variable.id()));
    if (slot == null) {
      slot = next;
      next += variable.type().getSize();
      passing.put(variable.id(), slot);
    }
    return slot;
  }
}
