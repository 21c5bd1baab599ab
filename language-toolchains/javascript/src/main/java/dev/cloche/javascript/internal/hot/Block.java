package dev.cloche.javascript.internal.hot;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instructions that run one after another. */
final class Block {
  final List<Op> ops = new ArrayList<>();

  /** Wherever the interpreter or compiled code may go next. The jump's target is first. */
  final List<Block> successors = new ArrayList<>();

  final List<Block> predecessors = new ArrayList<>();

  /** What holds at its start, or null if nothing leads to it. */
  @Nullable Facts facts;

  /** Whether a jump back leads to it, so that the interpreter may enter there. */
  boolean isEntry;

  int offset() {
    return ops.get(0).offset();
  }

  Op last() {
    return ops.get(ops.size() - 1);
  }
}
