package dev.cloche.javascript.internal.hot;

import java.util.BitSet;

/** What is certain at a place in a function, whichever way leads there. */
final class Facts {
  /** How many operands are on the stack. */
  int depth;

  /** A bit for each of them that marks a {@code catch} or a {@code for…of}. */
  private long catches;

  /** The variables that may not have been initialised. */
  private final BitSet unset = new BitSet();

  Facts copy() {
    var copy = new Facts();
    copy.depth = depth;
    copy.catches = catches;
    copy.unset.or(unset);
    return copy;
  }

  boolean mayBeUnset(int variable) {
    return unset.get(variable);
  }

  /** The index of the topmost mark. */
  int innermostCatch() {
    Uncompilable.unless(catches != 0, "it leaves a catch that it is not in");
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(catches);
  }

  /** Takes in another way to the same place, and returns whether less is certain now. */
  boolean merge(Facts other) {
    Uncompilable.unless(depth == other.depth, "its paths disagree about the stack");
    int before = unset.cardinality();
    unset.or(other.unset);
    return unset.cardinality() > before;
  }

  /** Moves on to the instruction after one. */
  void pass(Op op) {
    Uncompilable.unless(op.pops() <= depth, "it pops too much");
    if (op.is("nip_catch")) {
      depth = innermostCatch() + 2;
    }
    boolean replacesMark = op.name().startsWith("nip");
    catches &= (1L << (replacesMark ? depth - op.pops() : depth)) - 1;
    depth += op.pushes() - op.pops();
    Uncompilable.unless(depth <= GuestFunction.MAX_OPERANDS, "it pushes too much");
    catches &= (1L << depth) - 1;
    if (op.is("catch") || op.is("for_of_start") || op.is("for_await_of_start")) {
      catches |= 1L << (depth - 1);
    } else if (op.assignsVariable() || op.is("get_loc_check")) {
      unset.set(op.operand(), op.is("set_loc_uninitialized"));
    }
  }

  /** Those at the target of the instruction that has just been passed. */
  Facts atTargetOf(Op op) {
    Facts there = copy();
    switch (op.name()) {
      case "catch" -> there.catches &= ~(1L << (depth - 1));
      case "gosub", "with_get_var", "with_delete_var" -> there.depth++;
      case "with_make_ref", "with_get_ref", "with_get_ref_undef" -> there.depth += 2;
      case "with_put_var" -> there.depth--;
      default -> {}
    }
    Uncompilable.unless(there.depth <= GuestFunction.MAX_OPERANDS, "it pushes too much");
    there.catches &= (1L << there.depth) - 1;
    return there;
  }
}
