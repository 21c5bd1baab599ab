package dev.cloche.javascript.internal.hot;

import dev.cloche.javascript.internal.hot.Operands.Hold;
import dev.cloche.javascript.internal.hot.Operands.Operand;
import dev.cloche.javascript.internal.hot.Term.Local;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A function's arguments and variables. Each is in a local, unless a closure may see it. The locals
 * own their values, but for the arguments and {@code this}, which the caller keeps alive. So an
 * argument that is assigned to is in the frame too.
 */
final class Variables {
  /** Where one is: a local, or else an address. */
  record Place(Term term, boolean isLocal) {}

  private final Assembler code;
  private final GuestFunction function;
  private final Local firstArgument;
  private final Local firstVariable;
  private final Local closure;
  private final Local closedOver;
  private final Map<Integer, Local> arguments = new TreeMap<>();
  private final Map<Integer, Local> variables = new TreeMap<>();
  private final int thisIndex;
  private final boolean hasArgumentsInMemory;

  /** The locals that hold nothing to release, as far as the current block shows. */
  private final Set<Term> plain = new HashSet<>();

  Variables(Assembler code, GuestFunction function, List<Op> compiled) {
    this.code = code;
    this.function = function;
    firstArgument = code.newLocal("I");
    firstVariable = code.newLocal("I");
    closure = code.newLocal("I");
    closedOver = code.newLocal("I");
    Set<Integer> assigned =
        function.ops.stream()
            .filter(op -> op.is("put_arg") || op.is("set_arg"))
            .map(Op::operand)
            .collect(Collectors.toSet());
    hasArgumentsInMemory = !assigned.isEmpty();
    for (Op op : compiled) {
      if (op.is("get_arg")
          && !assigned.contains(op.operand())
          && !function.isArgumentCaptured(op.operand())) {
        arguments.computeIfAbsent(op.operand(), unused -> code.newLocal("J"));
      } else if (op.usesVariable()) {
        IntStream.rangeClosed(op.is("get_loc0_loc1") ? 0 : op.operand(), op.operand())
            .filter(index -> !function.isVariableCaptured(index))
            .forEach(index -> variables.computeIfAbsent(index, unused -> code.newLocal("J")));
      }
    }
    thisIndex = indexOfThis(function.ops);
    code.paste("closure_of", Frame.FUNCTION);
    code.set(closure);
  }

  boolean hasArgumentsInMemory() {
    return hasArgumentsInMemory;
  }

  /** The address of an operand. */
  Term slot(int index) {
    return addressOf(function.variableCount + index);
  }

  Place argument(int index) {
    Local local = arguments.get(index);
    return local == null
        ? new Place(firstArgument.plus(Long.BYTES * index), false)
        : new Place(local, true);
  }

  Place variable(int index) {
    Local local = variables.get(index);
    return local == null ? new Place(addressOf(index), false) : new Place(local, true);
  }

  /** A variable of an outer function. The place is good until the next is asked for. */
  Place closedOver(int index) {
    code.paste("closed_over", closure.plus(Integer.BYTES * index));
    code.set(closedOver);
    return new Place(closedOver, false);
  }

  void startBlock(boolean isFirst) {
    plain.clear();
    if (isFirst) {
      plain.addAll(variables.values());
    }
  }

  Operand read(Place place, Operands operands) {
    if (place.isLocal()) {
      return new Operand(place.term(), Hold.LENT);
    }
    code.load(place.term());
    return operands.result(Hold.GLIMPSED);
  }

  void write(Place place, Operand value, Operands operands) {
    if (place.term().equals(variables.get(thisIndex))) {
      code.set((Local) place.term(), value.term());
      return;
    }
    Operand owned = operands.owned(value);
    if (!place.isLocal()) {
      operands.beforeAnythingRuns();
      code.paste("replace", place.term(), owned.term());
      return;
    }
    Local local = (Local) place.term();
    operands.beforeAssigning(local);
    if (!plain.remove(local)) {
      operands.release(new Operand(local, Hold.OWNED));
    }
    code.set(local, owned.term());
    if (owned.hold() == Hold.PLAIN) {
      plain.add(local);
    }
  }

  /** Sets them up in a new frame, and returns the address of the first variable. */
  Term start(Local frame, int headerBytes) {
    code.set(firstArgument, frame.plus(headerBytes));
    code.set(firstVariable, frame.plus(headerBytes + Long.BYTES * function.argumentCount));
    arguments.forEach(
        (index, local) -> {
          code.paste("argument", new Term.Int(index), Frame.ARGC, Frame.ARGV);
          code.set(local);
        });
    for (int i = 0; i < function.variableCount; i++) {
      if (variable(i).term() instanceof Local local) {
        code.set(local, Term.Bits.UNDEFINED);
      } else {
        code.store(addressOf(i), Term.Bits.UNDEFINED);
      }
    }
    return firstVariable;
  }

  /** Takes them from the interpreter's frame. */
  void loadAll(Local record) {
    code.paste("arguments_of", record);
    code.set(firstArgument);
    code.paste("variables_of", record);
    code.set(firstVariable);
    arguments.forEach((index, local) -> load(firstArgument.plus(Long.BYTES * index), local));
    variables.forEach((index, local) -> load(addressOf(index), local));
  }

  void storeAll() {
    variables.forEach((index, local) -> code.store(addressOf(index), local));
  }

  /** The interpreter will release {@code this}, which a call has only borrowed. */
  void retainThis() {
    if (thisIndex >= 0) {
      code.paste("retain", variable(thisIndex).term());
    }
  }

  void releaseAll() {
    Local value = code.newLocal("J");
    for (int i = 0; i < function.variableCount; i++) {
      if (!variable(i).isLocal()) {
        load(addressOf(i), value);
        code.paste("release", value);
      } else if (i != thisIndex) {
        code.paste("release", variable(i).term());
      }
    }
  }

  private void load(Term address, Local local) {
    code.load(address);
    code.set(local);
  }

  private Term addressOf(int index) {
    return firstVariable.plus(Long.BYTES * index);
  }

  /** The local variable that only ever gets {@code this}, or -1. */
  private int indexOfThis(List<Op> ops) {
    for (int i = 1; i < ops.size(); i++) {
      Op op = ops.get(i);
      if (ops.get(i - 1).is("push_this") && (op.is("put_loc") || op.is("set_loc"))) {
        long writes =
            ops.stream()
                .filter(other -> other.assignsVariable() && other.operand() == op.operand())
                .count();
        return writes == 1 && variables.containsKey(op.operand()) ? op.operand() : -1;
      }
    }
    return -1;
  }
}
