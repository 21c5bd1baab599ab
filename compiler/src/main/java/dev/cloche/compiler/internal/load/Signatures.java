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

/** Converts between Chicory's types, the letters of a {@link Signature}, and the JVM's types. */
public final class Signatures {
  private Signatures() {}

  static Signature of(FunctionType type) {
    return new Signature(letters(type.params()), letters(type.returns()));
  }

  /** The JVM's type for a value. */
  public static Type jvmType(ValType type) {
    return jvmType(letter(type));
  }

  /** The JVM's type for each of a signature's letters. */
  public static List<Type> jvmTypes(String letters) {
    return letters.chars().mapToObj(letter -> jvmType((char) letter)).toList();
  }

  /** What a method returns: the first result. The others go through the instance. */
  public static Type returnType(Signature signature) {
    return signature.results().isEmpty() ? VOID_TYPE : jvmType(signature.results().charAt(0));
  }

  private static Type jvmType(char letter) {
    return switch (letter) {
      case 'J' -> LONG_TYPE;
      case 'F' -> FLOAT_TYPE;
      case 'D' -> DOUBLE_TYPE;
      default -> INT_TYPE;
    };
  }

  private static String letters(List<ValType> types) {
    var letters = new StringBuilder();
    types.forEach(type -> letters.append(letter(type)));
    return letters.toString();
  }

  private static char letter(ValType type) {
    if (type.isReference()) {
      if (type.typeIdx() == ValType.FuncRef.typeIdx()) {
        return 'R';
      }
      return type.typeIdx() == ValType.ExternRef.typeIdx() ? 'X' : 'E';
    }
    return switch (type.opcode()) {
      case ValType.ID.I64 -> 'J';
      case ValType.ID.F32 -> 'F';
      case ValType.ID.F64 -> 'D';
      default -> 'I';
    };
  }
}
