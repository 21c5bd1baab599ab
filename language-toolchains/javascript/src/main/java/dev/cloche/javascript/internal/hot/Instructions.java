package dev.cloche.javascript.internal.hot;

import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.javascript.internal.hot.Frame.Exit;
import dev.cloche.javascript.internal.hot.Operands.Hold;
import dev.cloche.javascript.internal.hot.Operands.Operand;
import dev.cloche.javascript.internal.hot.Term.Bits;
import dev.cloche.javascript.internal.hot.Variables.Place;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates each instruction but the jumps. One that is not named here runs the interpreter's
 * code.
 */
final class Instructions {
  /** What an instruction pushes, as the letters of what it pops, from the lowest. */
  private static final Map<String, String> SHUFFLES =
      Map.ofEntries(
          Map.entry("drop", ""),
          Map.entry("nip", "b"),
          Map.entry("nip1", "bc"),
          Map.entry("dup", "aa"),
          Map.entry("dup1", "aab"),
          Map.entry("dup2", "abab"),
          Map.entry("dup3", "abcabc"),
          Map.entry("insert2", "bab"),
          Map.entry("insert3", "cabc"),
          Map.entry("insert4", "dabcd"),
          Map.entry("perm3", "bac"),
          Map.entry("perm4", "cabd"),
          Map.entry("swap", "ba"),
          Map.entry("rot3l", "bca"),
          Map.entry("rot3r", "cab"));

  private static final int MAX_LITERAL_CAPACITY = 32;

  private final Assembler code;
  private final GuestFunction function;
  private final Frame frame;
  private final Variables variables;
  private final Operands operands;

  Instructions(Assembler code, GuestFunction function, Frame frame, Operands operands) {
    this.code = code;
    this.function = function;
    this.frame = frame;
    this.operands = operands;
    variables = frame.variables;
  }

  /** Takes what is certain before it, and the instructions that follow it in its block. */
  void translate(Op op, Facts facts, List<Op> rest) {
    operands.startInstruction();
    switch (op.name()) {
      case "nop" -> {}
      case "push_i32" -> operands.push(Bits.ofInteger(op.operand()), Hold.PLAIN);
      case "undefined" -> operands.push(Bits.UNDEFINED, Hold.PLAIN);
      case "null" -> operands.push(Bits.NULL, Hold.PLAIN);
      case "push_true" -> operands.push(Bits.TRUE, Hold.PLAIN);
      case "push_false" -> operands.push(Bits.FALSE, Hold.PLAIN);
      case "catch" -> operands.push(Bits.ofCatchOffset(op.operand()), Hold.PLAIN);
      case "push_const" ->
          function
              .number(op.operand())
              .ifPresentOrElse(number -> operands.push(number, Hold.PLAIN), () -> constant(op));
      case "push_atom_value", "push_empty_string" -> constant(op);
      case "push_this" -> pushThis(op);
      case "check_ctor" -> leaveUnless(op, "is_constructing", Frame.ARGC);
      case "object" ->
          produce(op, "object", List.of(new Term.Int(capacityOf(rest))), List.of(), Hold.OWNED);

      case "get_arg", "put_arg", "set_arg" -> access(op, variables.argument(op.operand()), false);
      case "get_loc", "put_loc", "set_loc" -> access(op, variables.variable(op.operand()), false);
      case "get_loc_check", "put_loc_check" ->
          access(op, variables.variable(op.operand()), facts.mayBeUnset(op.operand()));
      case "get_var_ref", "put_var_ref", "set_var_ref" ->
          access(op, variables.closedOver(op.operand()), false);
      case "get_var_ref_check", "put_var_ref_check" ->
          access(op, variables.closedOver(op.operand()), true);
      case "put_loc_check_init" -> initializeThis(op);
      case "get_loc0_loc1" -> {
        operands.push(variables.read(variables.variable(0), operands));
        operands.push(variables.read(variables.variable(1), operands));
      }
      case "set_loc_uninitialized" ->
          variables.write(
              variables.variable(op.operand()),
              new Operand(Bits.UNINITIALIZED, Hold.PLAIN),
              operands);
      case "inc_loc", "dec_loc", "add_loc" -> update(op);

      case "get_var", "get_var_undef" -> read(op, "get_var", true, 0);
      case "get_field", "get_length" -> read(op, op.name(), true, 0);
      case "get_field2" -> read(op, "get_field", true, 1);
      case "get_array_el", "get_private_field" -> read(op, op.name(), false, 0);
      case "get_array_el2" -> read(op, "get_array_el", false, 1);
      case "put_var", "put_field", "define_field" -> write(op, true);
      case "put_array_el" -> write(op, false);
      case "put_private_field" -> lendTo(op, op.name(), List.of(site(op)), null);
      case "to_propkey2" -> checkAccess(op);

      case "add",
          "sub",
          "mul",
          "div",
          "mod",
          "and",
          "or",
          "xor",
          "shl",
          "sar",
          "inc",
          "dec",
          "neg" ->
          operate(op, op.name(), op.pops(), Hold.OWNED);
      case "shr" -> operate(op, op.name(), 2, Hold.PLAIN);
      case "lt", "lte", "gt", "gte", "eq", "neq" -> operate(op, op.name(), 2, Hold.TEST);
      case "post_inc", "post_dec" -> {
        operate(op, "to_numeric", 1, Hold.OWNED);
        shuffle(1, "aa");
        operate(op, op.name().substring("post_".length()), 1, Hold.OWNED);
      }
      case "instanceof" -> lendTo(op, op.name(), List.of(site(op), frame.newCache()), Hold.TEST);
      case "strict_eq",
          "is_null",
          "is_undefined",
          "is_undefined_or_null",
          "typeof_is_undefined",
          "typeof_is_function" ->
          operands.push(inspect(op.name(), op.pops(), Hold.TEST));
      case "typeof" -> operands.push(inspect("typeof", 1, Hold.LENT));
      case "strict_neq" -> pushNegated(inspect("strict_eq", 2, Hold.TEST));
      case "lnot" -> pushNegated(popCondition());

      case "call", "call_method", "call_constructor" -> call(op);
      case "tail_call", "tail_call_method" -> {
        call(op);
        giveBack();
      }
      case "return" -> giveBack();
      case "return_undef" -> {
        operands.push(Bits.UNDEFINED, Hold.PLAIN);
        giveBack();
      }
      case "nip_catch" -> operands.push(popDownTo(facts.innermostCatch()));
      case "for_of_start" -> startLoop(op);
      case "iterator_close" -> inFrame(op, "hot_close_loop", site(op), slotOfOperands(op));
      case "for_of_next" -> next(op);
      default -> {
        if (SHUFFLES.containsKey(op.name())) {
          shuffle(op.pops(), SHUFFLES.get(op.name()));
        } else {
          step(op);
        }
      }
    }
  }

  /** Pops any value, as a {@link Hold#TEST}. */
  Operand popCondition() {
    Operand top = operands.popTest();
    if (top.hold() == Hold.TEST) {
      return top;
    }
    operands.push(top);
    return inspect("is_truthy", 1, Hold.TEST);
  }

  /** Has the interpreter go on from the start of an instruction. */
  void leaveBefore(Op op) {
    frame.leave(Exit.CONTINUE.at(op.offset(), operands.storeOnTheWayOut(List.of())));
  }

  private void leaveUnless(Op op, String test, Term... arguments) {
    code.paste(test, arguments);
    code.emit(OpCode.I32_EQZ);
    code.onlyIf(() -> leaveBefore(op));
  }

  private void constant(Op op) {
    // Its slow path runs nothing of the program's, so what has been glimpsed stays good.
    code.paste("constant", List.of(site(op), frame.newCache()), () -> fail(op, List.of()));
    operands.push(operands.result(Hold.LENT));
  }

  private void pushThis(Op op) {
    if (!function.isStrict) {
      leaveUnless(op, "is_object", Frame.THIS);
    }
    operands.push(Frame.THIS, Hold.LENT);
  }

  /** How many fields are about to be defined on a new object. */
  private static int capacityOf(List<Op> rest) {
    int fields = 0;
    int above = 0;
    for (int i = 0; i < rest.size() && above >= 0 && fields < MAX_LITERAL_CAPACITY; i++) {
      fields += above == 1 && rest.get(i).is("define_field") ? 1 : 0;
      above += rest.get(i).pushes() - rest.get(i).pops();
    }
    return fields;
  }

  private void access(Op op, Place place, boolean mayBeUnset) {
    boolean reads = op.name().startsWith("get");
    if (reads || mayBeUnset) {
      Operand value = variables.read(place, operands);
      if (mayBeUnset) {
        code.paste("is_uninitialized", value.term());
        code.onlyIf(() -> leaveBefore(op));
      }
      if (reads) {
        operands.push(value);
        return;
      }
    }
    variables.write(place, operands.pop(), operands);
    if (op.name().startsWith("set")) {
      operands.push(variables.read(place, operands));
    }
  }

  private void initializeThis(Op op) {
    Place place = variables.variable(op.operand());
    leaveUnless(op, "is_uninitialized", variables.read(place, operands).term());
    variables.write(place, operands.pop(), operands);
  }

  private void update(Op op) {
    Place place = variables.variable(op.operand());
    List<Operand> addend = operands.pop(op.pops());
    operands.push(variables.read(place, operands));
    addend.forEach(operands::push);
    operate(op, op.name().replace("_loc", ""), 1 + op.pops(), Hold.OWNED);
    variables.write(place, operands.pop(), operands);
  }

  /** Reads from the lowest operand, which stays on the stack if {@code kept} is 1. */
  private void read(Op op, String stencil, boolean isCached, int kept) {
    List<Operand> inputs = operands.pop(op.pops());
    if (kept > 0) {
      inputs.set(0, operands.lasting(inputs.get(0)));
    }
    paste(op, stencil, leading(op, isCached), inputs, inputs);
    Operand result = operands.result(Hold.GLIMPSED);
    inputs.subList(0, kept).forEach(operands::push);
    operands.push(result);
    inputs.subList(kept, inputs.size()).forEach(operands::release);
  }

  /** Gives the last operand away. */
  private void write(Op op, boolean isCached) {
    Operand value = operands.owned(operands.pop());
    List<Operand> lent = operands.pop(op.pops() - 1);
    // Replacing a value may release whatever holds the target.
    lent.replaceAll(operands::lasting);
    List<Operand> inputs = Stream.concat(lent.stream(), Stream.of(value)).toList();
    paste(op, op.name(), leading(op, isCached), inputs, lent);
    lent.subList(0, op.pushes()).forEach(operands::push);
    lent.subList(op.pushes(), lent.size()).forEach(operands::release);
  }

  private void checkAccess(Op op) {
    List<Operand> inputs = operands.pop(2);
    inputs.forEach(operands::push);
    leaveUnless(op, "is_plain_access", inputs.get(0).term(), inputs.get(1).term());
  }

  /** Numbers need no releasing, so the slow path is told which operands it must release. */
  private void operate(Op op, String stencil, int count, Hold result) {
    List<Operand> inputs = operands.pop(count);
    int given = 0;
    for (int i = 0; i < count; i++) {
      given |= inputs.get(i).hold() == Hold.OWNED ? 1 << i : 0;
    }
    paste(op, stencil, List.of(new Term.Int(op.offset() | given << 16)), inputs, List.of());
    operands.push(operands.result(result));
  }

  /** Applies a stencil that cannot fail, and runs nothing. */
  private Operand inspect(String stencil, int count, Hold hold) {
    List<Operand> inputs = operands.pop(count);
    code.paste(stencil, inputs.stream().map(Operand::term).toArray(Term[]::new));
    Operand result = operands.result(hold);
    inputs.forEach(operands::release);
    return result;
  }

  private void pushNegated(Operand test) {
    code.apply(OpCode.I32_EQZ, test.term());
    operands.push(operands.result(Hold.TEST));
  }

  private void lendTo(Op op, String stencil, List<Term> leading, @Nullable Hold result) {
    List<Operand> inputs = operands.pop(op.pops());
    paste(op, stencil, leading, inputs, inputs);
    if (result != null) {
      operands.push(operands.result(result));
    }
    inputs.forEach(operands::release);
  }

  private void call(Op op) {
    List<Operand> inputs = operands.pop(op.pops());
    inputs.replaceAll(operands::lasting);
    int count = op.operand();
    int first = inputs.size() - count;
    int firstSlot = operands.depth() + first;
    for (int i = 0; i < count; i++) {
      code.store(variables.slot(firstSlot + i), inputs.get(first + i).term());
    }
    boolean constructs = op.is("call_constructor");
    Term callee = inputs.get(constructs ? 0 : first - 1).term();
    Term receiver = first == 1 ? Bits.UNDEFINED : inputs.get(constructs ? 1 : 0).term();
    List<Term> arguments =
        List.of(
            frame.record,
            frame.after(op),
            callee,
            receiver,
            new Term.Int(count),
            variables.slot(firstSlot));
    produce(op, constructs ? "construct" : "call", arguments, inputs, Hold.OWNED);
    inputs.forEach(operands::release);
  }

  private void giveBack() {
    frame.giveBack(popDownTo(0).term());
  }

  /** Returns the top value, and releases the others above a depth. */
  private Operand popDownTo(int depth) {
    Operand top = operands.owned(operands.pop());
    while (operands.depth() > depth) {
      operands.release(operands.popTest());
    }
    return top;
  }

  private void next(Op op) {
    int loop = operands.depth() - op.pops() - op.operand();
    Uncompilable.unless(loop >= 0, "it has no iterator");
    operands.store(loop + op.pops());
    produce(op, "next", List.of(site(op), variables.slot(loop)), List.of(), Hold.OWNED);
    Term next = operands.pop().term();
    code.paste("value_or_undefined", next);
    operands.push(operands.result(Hold.OWNED));
    code.paste("is_uninitialized", next);
    operands.push(operands.result(Hold.TEST));
  }

  private void shuffle(int count, String order) {
    List<Operand> inputs = operands.pop(count);
    for (int i = 0; i < order.length(); i++) {
      Operand input = inputs.get(order.charAt(i) - 'a');
      operands.push(order.indexOf(order.charAt(i)) < i ? operands.copyOf(input) : input);
    }
    for (int i = 0; i < count; i++) {
      if (order.indexOf('a' + i) < 0) {
        operands.release(inputs.get(i));
      }
    }
  }

  /** {@code yield*} uses an iterator in ways of its own, so it needs a real one. */
  private void startLoop(Op op) {
    if (function.delegates) {
      step(op);
    } else {
      inFrame(op, "hot_start_loop", site(op), frame.newCache(), slotOfOperands(op));
    }
  }

  private Term slotOfOperands(Op op) {
    return variables.slot(operands.depth() - op.pops());
  }

  private void step(Op op) {
    inFrame(op, "hot_step", site(op), variables.slot(operands.depth()), frame.call);
  }

  /** Calls a helper that works on the frame's own stack, and returns an exit if it throws. */
  private void inFrame(Op op, String helper, Term... arguments) {
    operands.store(operands.depth());
    code.call(helper, arguments);
    frame.leaveIfFailed();
    operands.forget(op.pops());
    operands.pushStored(op.pushes());
  }

  private void produce(
      Op op, String stencil, List<Term> arguments, List<Operand> held, Hold result) {
    paste(op, stencil, arguments, List.of(), held);
    operands.push(operands.result(result));
  }

  /** Pastes a stencil that may run any code. If that throws, what is {@code held} is released. */
  private void paste(
      Op op, String stencil, List<Term> leading, List<Operand> inputs, List<Operand> held) {
    operands.beforeAnythingRuns();
    List<Term> arguments =
        Stream.concat(leading.stream(), inputs.stream().map(Operand::term)).toList();
    code.paste(stencil, arguments, () -> fail(op, held));
  }

  private void fail(Op op, List<Operand> held) {
    frame.leave(Exit.THROW.at(op.next(), operands.storeOnTheWayOut(held)));
  }

  private List<Term> leading(Op op, boolean isCached) {
    return isCached ? List.of(site(op), frame.newCache()) : List.of(site(op));
  }

  private static Term site(Op op) {
    return new Term.Int(op.offset());
  }
}
