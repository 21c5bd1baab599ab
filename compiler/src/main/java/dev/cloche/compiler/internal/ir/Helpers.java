package dev.cloche.compiler.internal.ir;

import static dev.cloche.compiler.internal.ir.Operator.Effect.NONE;
import static dev.cloche.compiler.internal.ir.Operator.Effect.ORDERED;
import static dev.cloche.compiler.internal.ir.Operator.Effect.UNWINDS;
import static dev.cloche.compiler.internal.ir.Operator.helper;
import static dev.cloche.compiler.internal.ir.Operator.opcode;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import dev.cloche.spi.wasm.ControlOps;
import dev.cloche.spi.wasm.LinkOps;
import dev.cloche.spi.wasm.TableOps;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Operators that the compiler uses by itself, and not for one Wasm instruction. */
public final class Helpers {
  public static final Operator BURN = helper(ControlOps.class, "burn", ORDERED);
  public static final Operator DESCEND = helper(ControlOps.class, "descend", ORDERED);
  public static final Operator CLAMP = helper(ControlOps.class, "clamp", NONE);
  public static final Operator LOOKUP = helper(ControlOps.class, "lookup", NONE);
  public static final Operator GET_STACK_POINTER =
      helper(ControlOps.class, "getStackPointer", ORDERED);
  public static final Operator SET_STACK_POINTER =
      helper(ControlOps.class, "setStackPointer", ORDERED);
  public static final Operator GET_GLOBAL = helper(ControlOps.class, "globalGet", ORDERED);
  public static final Operator SET_GLOBAL = helper(ControlOps.class, "globalSet", ORDERED);
  public static final Operator GET_VALUE = helper(ControlOps.class, "getValue", ORDERED);
  public static final Operator SET_VALUE = helper(ControlOps.class, "setValue", ORDERED);
  public static final Operator ENTER_HOST = helper(ControlOps.class, "enterHost", ORDERED);
  public static final Operator CALL_FALLBACK = helper(ControlOps.class, "callFallback", UNWINDS);
  public static final Operator UNREACHABLE = helper(ControlOps.class, "unreachable", ORDERED);
  public static final Operator RAISE = helper(ControlOps.class, "raise", UNWINDS);
  public static final Operator RETHROW = helper(ControlOps.class, "rethrow", UNWINDS);
  public static final Operator THROW_REF = helper(ControlOps.class, "throwRef", UNWINDS);
  public static final Operator THROWN_TAG = helper(ControlOps.class, "thrownTag", ORDERED);
  public static final Operator CAPTURE_EXCEPTION =
      helper(ControlOps.class, "captureException", ORDERED);
  public static final Operator CALLEE = helper(TableOps.class, "callee", ORDERED);
  public static final Operator BAD_CALLEE = helper(TableOps.class, "badCallee", ORDERED);

  public static final Operator BASE_OF = helper(LinkOps.class, "baseOf", NONE);
  public static final Operator GET_LINKED = helper(LinkOps.class, "linkedGet", ORDERED);
  public static final Operator GET_LINKED_CONSTANT = helper(LinkOps.class, "linkedGet", NONE);
  public static final Operator SET_LINKED = helper(LinkOps.class, "linkedSet", ORDERED);
  public static final Operator IMPORTED_FUNCTION =
      helper(LinkOps.class, "importedFunction", ORDERED);
  public static final Operator CODE_OF = helper(LinkOps.class, "codeOf", ORDERED);
  public static final Operator CROSS_QUICKLY = helper(LinkOps.class, "crossQuickly", ORDERED);
  public static final Operator OWN_REFERENCE = helper(LinkOps.class, "ownReference", ORDERED);
  public static final Operator CALL_ACROSS = helper(LinkOps.class, "callAcross", UNWINDS);

  public static final Operator WRAP = opcode(INT_TYPE, Opcodes.L2I);
  public static final Operator EXTEND = opcode(LONG_TYPE, Opcodes.I2L);
  public static final Operator FLOAT_TO_BITS = intrinsic(Float.class, "floatToRawIntBits");
  public static final Operator DOUBLE_TO_BITS = intrinsic(Double.class, "doubleToRawLongBits");
  public static final Operator FLOAT_FROM_BITS = intrinsic(Float.class, "intBitsToFloat");
  public static final Operator DOUBLE_FROM_BITS = intrinsic(Double.class, "longBitsToDouble");

  private static final Operator SAME = opcode(LONG_TYPE, Opcodes.NOP);

  private Helpers() {}

  /** A pure method of the JDK that HotSpot turns into an instruction or two. */
  public static Operator intrinsic(Class<?> owner, String name) {
    return helper(owner, name, NONE).weighing(3);
  }

  /** Turns a value into the {@code long} that the instance and the host hold it as. */
  public static Operator toBits(Type type) {
    return switch (type.getSort()) {
      case Type.INT -> EXTEND;
      case Type.FLOAT -> FLOAT_TO_BITS.then(EXTEND);
      case Type.DOUBLE -> DOUBLE_TO_BITS;
      default -> SAME;
    };
  }

  /** Undoes {@link #toBits}. */
  public static Operator fromBits(Type type) {
    return switch (type.getSort()) {
      case Type.INT -> WRAP;
      case Type.FLOAT -> WRAP.then(FLOAT_FROM_BITS);
      case Type.DOUBLE -> DOUBLE_FROM_BITS;
      default -> SAME;
    };
  }
}
