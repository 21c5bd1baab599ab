package dev.cloche.javascript.internal.hot;

import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.javascript.internal.hot.Term.Local;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The interpreter's stack, as compiled code keeps it. Within a block its values are in locals, and
 * their references are counted as late as can be, which is often never. Between blocks they are in
 * the frame, as the interpreter would have them.
 */
final class Operands {
  /** How a value is held. */
  enum Hold {
    /** It has no count of references. */
    PLAIN,
    /** It is an {@code i32} that stands for a boolean. */
    TEST,
    /** It has a reference of its own. */
    OWNED,
    /** The same, and it is in its slot of the frame, whose address is the term. */
    STORED,
    /** It lasts as long as the function, or the variable that is its term, keeps it. */
    LENT,
    /** It was read from the heap, and lasts only until anything else runs or is released. */
    GLIMPSED
  }

  record Operand(Term term, Hold hold) {}

  private final Assembler code;
  private final IntFunction<Term> slots;
  private final List<Operand> stack = new ArrayList<>();
  private final Map<String, List<Local>> temporaries = new HashMap<>();

  /** What the current instruction has used, which may be off the stack. */
  private final Set<Term> inUse = new HashSet<>();

  Operands(Assembler code, IntFunction<Term> slots) {
    this.code = code;
    this.slots = slots;
  }

  void startBlock(int depth) {
    stack.clear();
    pushStored(depth);
  }

  void startInstruction() {
    inUse.clear();
    stack.forEach(operand -> inUse.add(operand.term()));
  }

  int depth() {
    return stack.size();
  }

  void push(Operand operand) {
    stack.add(operand);
  }

  void push(Term term, Hold hold) {
    push(new Operand(term, hold));
  }

  void pushStored(int count) {
    for (int i = 0; i < count; i++) {
      push(slots.apply(depth()), Hold.STORED);
    }
  }

  /** Takes what the code has just left on WebAssembly's own stack. */
  Operand result(Hold hold) {
    Local local = temporary(hold == Hold.TEST ? "I" : "J");
    code.set(local);
    return new Operand(local, hold);
  }

  /** Pops a value that may be a {@link Hold#TEST}. */
  Operand popTest() {
    Operand top = stack.remove(depth() - 1);
    if (top.hold() != Hold.STORED) {
      return top;
    }
    code.load(top.term());
    return result(Hold.OWNED);
  }

  Operand pop() {
    return boxed(popTest());
  }

  /** Returns them in the order in which they were pushed. */
  List<Operand> pop(int count) {
    List<Operand> popped = new ArrayList<>();
    while (popped.size() < count) {
      popped.add(0, pop());
    }
    return popped;
  }

  /** Pops values that are in the frame, and that something else has used up. */
  void forget(int count) {
    stack.subList(depth() - count, depth()).clear();
  }

  /** Returns a value that can be stored or given away. */
  Operand owned(Operand operand) {
    if (operand.hold() != Hold.LENT && operand.hold() != Hold.GLIMPSED) {
      return operand;
    }
    code.paste("retain", operand.term());
    code.push(operand.term());
    return result(Hold.OWNED);
  }

  /** Returns a value that outlasts a call. */
  Operand lasting(Operand operand) {
    return operand.hold() == Hold.GLIMPSED ? owned(operand) : operand;
  }

  /** Returns a value that can be used and released apart from the original. */
  Operand copyOf(Operand operand) {
    if (operand.hold() == Hold.OWNED) {
      code.paste("retain", operand.term());
    }
    return operand;
  }

  void release(Operand operand) {
    if (operand.hold() == Hold.OWNED) {
      beforeAnythingRuns();
      code.paste("release", operand.term());
    }
  }

  void beforeAnythingRuns() {
    stack.replaceAll(this::lasting);
  }

  void beforeAssigning(Local variable) {
    stack.replaceAll(operand -> operand.term().equals(variable) ? owned(operand) : operand);
  }

  /** Puts the lowest values in the frame. */
  void store(int count) {
    for (int i = 0; i < count; i++) {
      if (stack.get(i).hold() != Hold.STORED) {
        code.store(slots.apply(i), owned(boxed(stack.get(i))).term());
        stack.set(i, new Operand(slots.apply(i), Hold.STORED));
      }
    }
  }

  /**
   * Puts all values in the frame on a path that leaves the function, in little code. The other
   * paths go on as they were.
   *
   * @param popped values that have left the stack, and are yet to be released
   * @return how many there are in the frame
   */
  int storeOnTheWayOut(List<Operand> popped) {
    List<Operand> all = new ArrayList<>(stack);
    popped.stream().filter(operand -> operand.hold() == Hold.OWNED).forEach(all::add);
    for (int i = 0; i < all.size(); i++) {
      Operand operand = all.get(i);
      if (operand.hold() != Hold.STORED) {
        code.push(slots.apply(i));
        pushBoxed(operand);
        code.call("hot_keep", new Term.Int(operand.hold() == Hold.OWNED ? 1 : 0));
      }
    }
    return all.size();
  }

  private Operand boxed(Operand operand) {
    if (operand.hold() != Hold.TEST) {
      return operand;
    }
    pushBoxed(operand);
    return result(Hold.PLAIN);
  }

  private void pushBoxed(Operand operand) {
    if (operand.hold() == Hold.TEST) {
      code.apply(OpCode.I64_EXTEND_I32_U, operand.term());
      code.apply(OpCode.I64_OR, Term.Bits.FALSE);
    } else {
      code.push(operand.term());
    }
  }

  private Local temporary(String type) {
    List<Local> known = temporaries.computeIfAbsent(type, unused -> new ArrayList<>());
    for (Local local : known) {
      if (inUse.add(local)) {
        return local;
      }
    }
    known.add(code.newLocal(type));
    return temporary(type);
  }
}
