package dev.cloche.compiler.internal.load;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function's body, or a part of a block: from its start, {@code else} or {@code catch} to the
 * next.
 */
final class Arm {
  /** What starts it. */
  final int opcode;

  /** For a {@code catch}. */
  long tag;

  /** For a {@code try}: the arms that follow it. */
  final List<Arm> catches = new ArrayList<>();

  /** For a {@code try}: where it delegates to, if it does. */
  @Nullable Arm delegate;

  boolean isDelegatedTo;
  boolean isRethrown;

  private final Arm first;

  private Arm(int opcode, @Nullable Arm previous) {
    this.opcode = opcode;
    first = previous == null ? this : previous.first;
  }

  /** Finds a function's arms, in the order in which they start. */
  static List<Arm> allOf(ByteReader in) {
    List<Arm> all = new ArrayList<>(List.of(new Arm(Control.BLOCK, null)));
    List<Arm> open = new ArrayList<>(all);
    while (!open.isEmpty()) {
      int opcode = in.next();
      Arm started = null;
      switch (opcode) {
        case Control.BLOCK, Control.LOOP, Control.IF, Control.TRY, Control.TRY_TABLE ->
            started = new Arm(opcode, null);
        case Control.ELSE, Control.CATCH, Control.CATCH_ALL ->
            started = open.remove(open.size() - 1).followWith(opcode, in);
        case Control.END -> open.remove(open.size() - 1);
        case Control.DELEGATE -> open.remove(open.size() - 1).delegateTo(outward(open, in), in);
        case Control.RETHROW -> outward(open, in).rethrow(in);
        default -> {}
      }
      skipImmediates(opcode, in);
      if (started != null) {
        all.add(started);
        open.add(started);
      }
    }
    return all;
  }

  /** Reads a label. */
  static <T> T outward(List<T> open, ByteReader in) {
    long depth = in.unsigned();
    if (depth >= open.size()) {
      throw in.malformed("unknown label");
    }
    return open.get(open.size() - 1 - (int) depth);
  }

  boolean isCatch() {
    return opcode == Control.CATCH || opcode == Control.CATCH_ALL;
  }

  private Arm followWith(int next, ByteReader in) {
    if (next == Control.ELSE
        ? opcode != Control.IF
        : opcode != Control.TRY && opcode != Control.CATCH) {
      throw in.malformed("an else or a catch is out of place");
    }
    var arm = new Arm(next, this);
    if (arm.isCatch()) {
      arm.tag = next == Control.CATCH ? in.unsigned() : 0;
      first.catches.add(arm);
      ModuleLimit.CATCH_CLAUSES.check(first.catches.size());
    }
    return arm;
  }

  private void delegateTo(Arm target, ByteReader in) {
    if (opcode != Control.TRY) {
      throw in.malformed("a delegate is out of place");
    }
    delegate = target;
    target.isDelegatedTo = true;
  }

  private void rethrow(ByteReader in) {
    if (!isCatch()) {
      throw in.malformed("invalid rethrow label");
    }
    isRethrown = true;
  }

  private static void skipImmediates(int opcode, ByteReader in) {
    switch (opcode) {
      case Control.ELSE,
          Control.CATCH,
          Control.CATCH_ALL,
          Control.END,
          Control.DELEGATE,
          Control.RETHROW -> {}
      case Control.BLOCK, Control.LOOP, Control.IF, Control.TRY, Control.BR, Control.BR_IF ->
          in.skipInteger();
      case Control.BR_TABLE ->
          IntStream.rangeClosed(0, in.count()).forEach(label -> in.skipInteger());
      case Control.TRY_TABLE -> {
        in.skipInteger();
        for (int clauses = in.count(); clauses > 0; clauses--) {
          if (in.next() < Control.CLAUSE_FOR_ALL) {
            in.skipInteger();
          }
          in.skipInteger();
        }
      }
      default -> Immediates.skip(opcode, in);
    }
  }
}
