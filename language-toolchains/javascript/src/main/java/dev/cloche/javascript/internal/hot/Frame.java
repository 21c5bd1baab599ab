package dev.cloche.javascript.internal.hot;

import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.javascript.internal.hot.Assembler.Label;
import dev.cloche.javascript.internal.hot.Term.Local;
import java.util.List;
import java.util.Set;

/**
 * Where a compiled function keeps things, and its ways in and out. A call makes a frame on the C
 * stack. A visit enters at a loop, on the interpreter's frame, and gives that back at its end.
 * frames.c has the layouts.
 */
final class Frame {
  static final Local FUNCTION = new Local(0);
  static final Local THIS = new Local(1);
  static final Local ARGC = new Local(2);
  static final Local ARGV = new Local(3);

  /** How the interpreter is to go on. The codes are those of hooks.h. */
  enum Exit {
    CONTINUE(1),
    THROW(2),
    RETURN(3);

    private final int code;

    Exit(int code) {
      this.code = code;
    }

    Term at(int offset, int depth) {
      return new Term.Int(code << 24 | depth << 16 | offset);
    }
  }

  /** As much as the interpreter's smallest, so that recursion goes about as deep in either. */
  private static final int MIN_BYTES = 240;

  private static final int ALIGNMENT = 16;
  private static final Set<String> NEED_THE_CALL = Set.of("special_object", "rest", "init_ctor");

  /** QuickJS's own record of the frame. */
  final Local record;

  /** The {@code Call}, which a frame and a visit both start with. */
  final Local call;

  /** The offset that a visit has yet to get to, or -1. */
  final Local entry;

  final Variables variables;

  private final Assembler code;
  private final GuestFunction function;
  private final Toolkit.Facts facts;
  private final boolean hasVisits;
  private final boolean isFurnished;
  private final Local bytecode;
  private final Local caches;
  private final Local outcome;
  private final Local result;
  private final Label leaving;
  private final Label returning;
  private int cacheCount;

  /** Writes the way in. */
  Frame(
      Assembler code,
      GuestFunction function,
      List<Op> compiled,
      boolean hasVisits,
      Toolkit.Facts facts) {
    this.code = code;
    this.function = function;
    this.facts = facts;
    this.hasVisits = hasVisits;
    record = code.newLocal("I");
    call = code.newLocal("I");
    entry = code.newLocal("I");
    outcome = code.newLocal("I");
    result = code.newLocal("J");
    variables = new Variables(code, function, compiled);
    isFurnished =
        function.capturedCount > 0
            || variables.hasArgumentsInMemory()
            || compiled.stream().anyMatch(op -> NEED_THE_CALL.contains(op.name()));
    bytecode = part("bytecode_of");
    caches = part("caches_of");
    either(this::enterToVisit, this::enterToCall);
    leaving = code.open(OpCode.BLOCK);
    returning = code.open(OpCode.BLOCK);
  }

  Term newCache() {
    return caches.plus(facts.cacheBytes() * cacheCount++);
  }

  int cacheCount() {
    return cacheCount;
  }

  /** The address of the instruction after one, by which a stack trace finds its line. */
  Term after(Op op) {
    return bytecode.plus(op.next());
  }

  /** Leaves the rest to the interpreter. The operands must be in the frame. */
  void leave(Term exit) {
    code.set(outcome, exit);
    code.jump(leaving);
  }

  /** Pops an exit that {@code hot_step} has returned, and takes it unless it is 0. */
  void leaveIfFailed() {
    code.emit(OpCode.LOCAL_TEE, outcome.index());
    code.jumpIf(leaving);
  }

  /** Takes an owned value. There must be no other operands. */
  void giveBack(Term value) {
    code.set(result, value);
    code.jump(returning);
  }

  /** Writes the ways out. */
  void finish() {
    code.close();
    either(
        () -> {
          code.store(variables.slot(0), result);
          leave(Exit.RETURN.at(0, 1));
        },
        this::returnFromCall);
    code.close();
    variables.storeAll();
    either(
        () -> {
          code.apply(OpCode.I64_EXTEND_I32_U, outcome);
          code.emit(OpCode.RETURN);
        },
        this::handOver);
    code.emit(OpCode.UNREACHABLE);
  }

  private Local part(String stencil) {
    Local local = code.newLocal("I");
    code.paste(stencil, FUNCTION);
    code.set(local);
    return local;
  }

  private void either(Runnable inVisit, Runnable inCall) {
    if (function.isWhole && hasVisits) {
      code.apply(OpCode.I32_LT_S, ARGC, new Term.Int(0));
      code.open(OpCode.IF);
      inVisit.run();
      code.emit(OpCode.ELSE);
      inCall.run();
      code.close();
    } else {
      (function.isWhole ? inCall : inVisit).run();
    }
  }

  private void enterToVisit() {
    code.set(call, ARGV);
    code.paste("visited_frame", ARGV);
    code.set(record);
    code.paste("visited_offset", ARGV);
    code.set(entry);
    variables.loadAll(record);
  }

  private void enterToCall() {
    code.emit(OpCode.GLOBAL_GET, SideModuleWriter.STACK_POINTER);
    code.apply(OpCode.I32_SUB, new Term.Int(bytes()));
    code.set(call);
    code.paste("overflows", call);
    code.onlyIf(
        () -> {
          code.call("hot_overflow");
          code.emit(OpCode.RETURN);
        });
    setStackPointer(call);
    code.set(entry, new Term.Int(-1));
    Term first = variables.start(call, facts.frameBytes());
    code.paste("enter", call, FUNCTION, first, new Term.Int(function.isStrict ? 1 : 0), ARGC);
    code.set(record);
    if (isFurnished) {
      furnish();
    }
  }

  private void returnFromCall() {
    if (isFurnished) {
      code.call("hot_unfurnish", record);
    }
    variables.releaseAll();
    code.paste("leave", record);
    setStackPointer(call.plus(bytes()));
    code.apply(OpCode.RETURN, result);
  }

  private void handOver() {
    variables.retainThis();
    if (!isFurnished) {
      furnish();
    }
    code.call("hot_hand_over", call, outcome);
    code.set(result);
    setStackPointer(call.plus(bytes()));
    code.apply(OpCode.RETURN, result);
  }

  private void furnish() {
    code.call("hot_furnish", call, THIS, ARGC, ARGV);
  }

  private void setStackPointer(Term address) {
    code.push(address);
    code.emit(OpCode.GLOBAL_SET, SideModuleWriter.STACK_POINTER);
  }

  private int bytes() {
    int values = function.argumentCount + function.variableCount + function.operandCount;
    int needed = facts.frameBytes() + Long.BYTES * values + Integer.BYTES * function.capturedCount;
    return Math.max(MIN_BYTES, (needed + ALIGNMENT - 1) & -ALIGNMENT);
  }
}
