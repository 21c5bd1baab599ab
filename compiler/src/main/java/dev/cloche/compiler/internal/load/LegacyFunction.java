package dev.cloche.compiler.internal.load;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Rewrites one function for {@link LegacyExceptions}. A {@code try} becomes a {@code try_table}
 * inside a block for each {@code catch}, whose code follows that block's end. An arm that is
 * delegated to is put in a block that ends in {@code throw_ref}.
 */
final class LegacyFunction {
  private static final String EXNREF = "E";
  private static final int LOCAL_GET = 0x20;
  private static final int LOCAL_SET = 0x21;
  private static final int LOCAL_TEE = 0x22;

  /**
   * An arm that is being written.
   *
   * @param type that of its whole block
   * @param label the height of the block that a branch to it goes to
   * @param end for an arm of a {@code try} that catches: the height of the block around them all
   * @param local where its exception is kept, if it is rethrown
   */
  private record Open(Arm arm, Signature type, int label, int end, long local) {}

  private final LegacyExceptions module;
  private final ByteReader in;
  private final Iterator<Arm> arms;
  private final long ownLocals;
  private final ByteWriter out = new ByteWriter();
  private final List<Open> open = new ArrayList<>();
  private final Map<Arm, Integer> delegateLabels = new HashMap<>();

  /** How many blocks are open in what has been written. */
  private int height;

  private int localsInUse;
  private int addedLocals;

  private LegacyFunction(LegacyExceptions module, ByteReader in, List<Arm> arms, long ownLocals) {
    this.module = module;
    this.in = in;
    this.arms = arms.iterator();
    this.ownLocals = ownLocals;
  }

  static byte[] translate(ByteReader in, Signature type, LegacyExceptions module) {
    byte[] whole = in.rest();
    int groups = in.count();
    var declarations = new ByteWriter().unsigned(groups + 1L);
    long locals = Signatures.encode(type.parameters()).length;
    for (int group = 0; group < groups; group++) {
      long count = in.unsigned();
      declarations.unsigned(count).next(in.next());
      locals += count;
    }
    List<Arm> arms = Arm.allOf(in.copy());
    if (arms.stream().noneMatch(arm -> arm.opcode == Control.TRY)) {
      return whole;
    }
    var function = new LegacyFunction(module, in, arms, locals);
    function.startArm(function.arms.next(), new Signature("", type.results()), "", 0);
    while (!function.open.isEmpty()) {
      function.instruction();
    }
    return declarations
        .unsigned(function.addedLocals)
        .all(Signatures.encode(EXNREF))
        .all(function.out.toBytes())
        .toBytes();
  }

  private void instruction() {
    int opcode = in.next();
    switch (opcode) {
      case Control.BLOCK, Control.LOOP, Control.IF, Control.TRY_TABLE ->
          startBlock(opcode, blockType());
      case Control.TRY -> startTry(arms.next(), blockType());
      case Control.ELSE -> {
        Signature type = endArm().type();
        out.next(opcode);
        startArm(arms.next(), type, type.parameters(), 0);
      }
      case Control.CATCH, Control.CATCH_ALL -> startCatch(endArm(), arms.next());
      case Control.END, Control.DELEGATE -> endBlock(opcode);
      case Control.RETHROW ->
          out.next(LOCAL_GET).unsigned(Arm.outward(open, in).local()).next(Control.THROW_REF);
      case Control.BR, Control.BR_IF -> out.next(opcode).unsigned(label());
      case Control.BR_TABLE -> {
        int count = in.count();
        out.next(opcode).unsigned(count);
        IntStream.rangeClosed(0, count).forEach(unused -> out.unsigned(label()));
      }
      case LOCAL_GET, LOCAL_SET, LOCAL_TEE -> out.next(opcode).unsigned(ownLocal());
      default -> {
        ByteReader start = in.copy();
        Immediates.skip(opcode, in);
        out.next(opcode).all(start.until(in));
      }
    }
  }

  private void startBlock(int opcode, Signature type) {
    writeStart(opcode, type.parameters(), type.results());
    if (opcode == Control.TRY_TABLE) {
      int clauses = in.count();
      out.unsigned(clauses);
      for (; clauses > 0; clauses--) {
        int kind = in.next();
        out.next(kind);
        if (kind < Control.CLAUSE_FOR_ALL) {
          out.unsigned(in.unsigned());
        }
        // A clause counts from outside its own block.
        out.unsigned(label() - 1L);
      }
    }
    startArm(arms.next(), type, type.parameters(), 0);
  }

  private void startTry(Arm arm, Signature type) {
    int end = 0;
    if (!arm.catches.isEmpty()) {
      end = writeStart(Control.BLOCK, type.parameters(), type.results());
      for (int i = arm.catches.size() - 1; i >= 0; i--) {
        Arm handler = arm.catches.get(i);
        writeStart(
            Control.BLOCK,
            type.parameters(),
            payloadOf(handler) + (handler.isRethrown ? EXNREF : ""));
      }
    }
    writeStart(Control.TRY_TABLE, type.parameters(), type.results());
    if (arm.delegate == null) {
      writeClauses(arm.catches);
    } else {
      out.unsigned(1)
          .next(Control.CLAUSE_FOR_ALL + Control.CLAUSE_WITH_REFERENCE)
          .unsigned(height - 1L - requireNonNull(delegateLabels.get(arm.delegate)));
    }
    startArm(arm, type, type.parameters(), end);
  }

  private void writeClauses(List<Arm> handlers) {
    out.unsigned(handlers.size());
    for (int label = 0; label < handlers.size(); label++) {
      Arm handler = handlers.get(label);
      int reference = handler.isRethrown ? Control.CLAUSE_WITH_REFERENCE : 0;
      if (handler.opcode == Control.CATCH) {
        out.next(reference).unsigned(handler.tag);
      } else {
        out.next(Control.CLAUSE_FOR_ALL + reference);
      }
      out.unsigned(label);
    }
  }

  private void startCatch(Open previous, Arm arm) {
    if (arm.opcode == Control.CATCH) {
      in.skipInteger();
    }
    writeEnd();
    out.next(Control.BR).unsigned((long) height - previous.end());
    writeEnd();
    if (arm.isRethrown) {
      out.next(LOCAL_SET).unsigned(ownLocals + localsInUse);
    }
    writeStart(Control.BLOCK, payloadOf(arm), previous.type().results());
    startArm(arm, previous.type(), payloadOf(arm), previous.end());
  }

  private void endBlock(int opcode) {
    if (opcode == Control.DELEGATE) {
      in.skipInteger();
    }
    if (endArm().arm().isCatch()) {
      writeEnd();
    }
    writeEnd();
  }

  private void startArm(Arm arm, Signature type, String inputs, int end) {
    open.add(new Open(arm, type, height, end, ownLocals + localsInUse));
    if (arm.isRethrown) {
      addedLocals = Math.max(addedLocals, ++localsInUse);
    }
    if (arm.isDelegatedTo) {
      writeStart(Control.BLOCK, inputs, type.results());
      delegateLabels.put(arm, writeStart(Control.BLOCK, inputs, EXNREF));
      writeStart(Control.BLOCK, inputs, type.results());
    }
  }

  private Open endArm() {
    Open last = open.remove(open.size() - 1);
    if (last.arm().isRethrown) {
      localsInUse--;
    }
    if (last.arm().isDelegatedTo) {
      writeEnd();
      out.next(Control.BR).unsigned(1);
      writeEnd();
      out.next(Control.THROW_REF);
      writeEnd();
    }
    return last;
  }

  /** Returns the new block's height. */
  @CanIgnoreReturnValue
  private int writeStart(int opcode, String parameters, String results) {
    out.next(opcode);
    if (!parameters.isEmpty() || results.length() > 1) {
      out.unsigned(module.addType(new Signature(parameters, results)));
    } else if (results.isEmpty()) {
      out.next(Control.EMPTY_BLOCK_TYPE);
    } else {
      out.all(Signatures.encode(results));
    }
    return ++height;
  }

  private void writeEnd() {
    out.next(Control.END);
    height--;
  }

  private Signature blockType() {
    int first = in.peek();
    if (first < Control.EMPTY_BLOCK_TYPE || first >= 0x80) {
      return module.type(in.unsigned());
    }
    return new Signature("", in.next() == Control.EMPTY_BLOCK_TYPE ? "" : Signatures.decode(first));
  }

  private String payloadOf(Arm handler) {
    return handler.opcode == Control.CATCH ? module.payloadOf(handler.tag) : "";
  }

  private int label() {
    return height - Arm.outward(open, in).label();
  }

  private long ownLocal() {
    long local = in.unsigned();
    if (local >= ownLocals) {
      throw in.malformed("unknown local " + local);
    }
    return local;
  }
}
