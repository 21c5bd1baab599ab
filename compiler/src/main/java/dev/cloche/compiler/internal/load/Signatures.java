package dev.cloche.compiler.internal.load;

import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * Converts between Chicory's types, the letters of a {@link Signature}, and the JVM's types. A
 * vector is two values from here on, its low half and its high.
 */
public final class Signatures {
  private static final String VECTOR = "VW";
  private static final String LETTERS = "IJFDVRXE";

  /** Each of those letters in the binary format. */
  private static final List<Integer> CODES =
      List.of(0x7F, 0x7E, 0x7D, 0x7C, 0x7B, 0x70, 0x6F, 0x69);

  private Signatures() {}

  static Signature of(FunctionType type) {
    return new Signature(letters(type.params()), letters(type.returns()));
  }

  /** The JVM's types for a value. */
  public static List<Type> jvmTypes(ValType type) {
    return jvmTypes(letters(type));
  }

  /** The JVM's type for each of a signature's letters. */
  public static List<Type> jvmTypes(String letters) {
    return letters.chars().mapToObj(letter -> jvmType((char) letter)).toList();
  }

  /** Splits a signature's letters into those of each value. */
  public static List<String> eachValue(String letters) {
    return letters
        .replace(VECTOR, "V")
        .chars()
        .mapToObj(letter -> letter == 'V' ? VECTOR : Character.toString(letter))
        .toList();
  }

  /** What a method returns: the first result. The others go through the instance. */
  public static Type returnType(Signature signature) {
    return signature.results().isEmpty() ? VOID_TYPE : jvmType(signature.results().charAt(0));
  }

  /** The value types that some letters stand for, in the binary format. */
  static byte[] encode(String letters) {
    var codes = new ByteWriter();
    eachValue(letters).forEach(value -> codes.next(CODES.get(LETTERS.indexOf(value.charAt(0)))));
    return codes.toBytes();
  }

  /** The letters for one value type of the binary format. */
  static String decode(int code) {
    return String.valueOf(LETTERS.charAt(CODES.indexOf(code))).replace("V", VECTOR);
  }

  private static Type jvmType(char letter) {
    return switch (letter) {
      case 'J', 'V', 'W' -> LONG_TYPE;
      case 'F' -> FLOAT_TYPE;
      case 'D' -> DOUBLE_TYPE;
      default -> INT_TYPE;
    };
  }

  private static String letters(List<ValType> types) {
    var letters = new StringBuilder();
    types.forEach(type -> letters.append(letters(type)));
    ModuleLimit.VALUES.check(letters.length());
    return letters.toString();
  }

  private static String letters(ValType type) {
    if (!type.isReference()) {
      return decode(type.opcode());
    }
    if (type.typeIdx() == ValType.FuncRef.typeIdx()) {
      return "R";
    }
    return type.typeIdx() == ValType.ExternRef.typeIdx() ? "X" : "E";
  }
}
