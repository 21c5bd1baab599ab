package dev.cloche.javascript.internal.hot;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An instruction of QuickJS. The short forms have the name of the long one.
 *
 * @param operand its number or index, or for a jump the offset that it leads to
 */
record Op(String name, int operand, int offset, int next, int pops, int pushes) {
  private static final Pattern SHORT_FORM =
      Pattern.compile(
          "(.et_loc|put_loc|..._arg|..._var_ref|call|goto|if_true|if_false|push_const)\\d+");
  private static final Set<String> ENDINGS =
      Set.of(
          "goto",
          "return",
          "return_undef",
          "return_async",
          "tail_call",
          "tail_call_method",
          "throw",
          "throw_error",
          "ret");
  private static final Set<String> JUMPS = Set.of("goto", "if_true", "if_false");

  /** These use the frame in ways of their own, or are too rare to be worth code. */
  private static final Pattern FOR_THE_INTERPRETER =
      Pattern.compile(
          "with_.*|using_.*|make_(loc|arg)_ref|.*eval|gosub|ret|throw.*|.*yield.*|await|return_async|invalid");

  /** Reads the one at the buffer's position, and moves past it. */
  static Op read(ByteBuffer code, List<Toolkit.Opcode> opcodes) {
    int offset = code.position();
    int number = Byte.toUnsignedInt(code.get(offset));
    Uncompilable.unless(number < opcodes.size(), "it has an unknown opcode");
    Toolkit.Opcode opcode = opcodes.get(number);
    Uncompilable.unless(opcode.size() <= code.remaining(), "its last instruction is cut short");
    code.position(offset + opcode.size());
    int operand = operandOf(opcode, code, offset + 1);
    Matcher shortForm = SHORT_FORM.matcher(opcode.name());
    boolean isInteger = opcode.format().matches("none_int|i8|i16");
    String name = shortForm.matches() ? shortForm.group(1) : isInteger ? "push_i32" : opcode.name();
    int pops = opcode.pops() + (opcode.format().startsWith("npop") ? operand : 0);
    return new Op(name, operand, offset, code.position(), pops, opcode.pushes());
  }

  private static int operandOf(Toolkit.Opcode opcode, ByteBuffer code, int at) {
    String name = opcode.name();
    return switch (opcode.format()) {
      case "none_int", "none_loc", "none_arg", "none_var_ref", "npopx" ->
          name.equals("push_minus1") ? -1 : name.charAt(name.length() - 1) - '0';
      case "u8", "loc8", "const8" -> Byte.toUnsignedInt(code.get(at));
      case "u16", "loc", "arg", "var_ref", "npop", "npop_u16" -> code.getChar(at);
      case "i8" -> code.get(at);
      case "i16" -> code.getShort(at);
      case "i32", "const" -> code.getInt(at);
      case "label8" -> at + code.get(at);
      case "label16" -> at + code.getShort(at);
      case "label" -> at + code.getInt(at);
      case "atom_label_u8" -> at + Integer.BYTES + code.getInt(at + Integer.BYTES);
      default -> 0;
    };
  }

  boolean is(String other) {
    return name.equals(other);
  }

  boolean isJump() {
    return JUMPS.contains(name);
  }

  /** Whether its operand is an offset that may be run next. */
  boolean hasTarget() {
    return isJump() || is("catch") || is("gosub") || name.startsWith("with_");
  }

  boolean fallsThrough() {
    return !ENDINGS.contains(name);
  }

  boolean isForTheInterpreter() {
    return FOR_THE_INTERPRETER.matcher(name).matches();
  }

  boolean usesVariable() {
    return name.contains("_loc") && !is("make_loc_ref");
  }

  boolean assignsVariable() {
    return usesVariable() && !name.startsWith("get_") && !is("close_loc");
  }
}
