package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.load.ModuleLimit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * The object that carries one call's variables from region to region. Its class depends only on how
 * many fields of each type it has, rounded up, so functions share classes.
 */
final class Frame {
  /** The id under which the function's result is kept. */
  static final int RESULT = -1;

  private static final int ROUNDING = 4;
  private static final List<Type> TYPES = List.of(INT_TYPE, LONG_TYPE, FLOAT_TYPE, DOUBLE_TYPE);

  private final Map<Integer, String> fields = new HashMap<>();
  private final int[] counts = new int[TYPES.size()];
  private final Type type;

  Frame(List<Variable> variables, String classPrefix) {
    ModuleLimit.FRAME_FIELDS.check(variables.size());
    for (Variable variable : variables) {
      fields.put(
          variable.id(), fieldName(variable.type(), counts[TYPES.indexOf(variable.type())]++));
    }
    var name = new StringBuilder(classPrefix).append("_Frame");
    for (int i = 0; i < counts.length; i++) {
      counts[i] = (counts[i] + ROUNDING - 1) / ROUNDING * ROUNDING;
      name.append('_').append(counts[i]);
    }
    type = Type.getObjectType(name.toString());
  }

  Type type() {
    return type;
  }

  void defineClass(ClassFiles classes) {
    if (classes.has(type.getInternalName())) {
      return;
    }
    ClassWriter writer = classes.instantiable(type.getInternalName());
    for (int i = 0; i < counts.length; i++) {
      for (int field = 0; field < counts[i]; field++) {
        writer.visitField(
            0, fieldName(TYPES.get(i), field), TYPES.get(i).getDescriptor(), null, null);
      }
    }
  }

  /** Replaces the frame on the stack with a variable's value. */
  void get(InstructionAdapter code, Variable variable) {
    code.getfield(
        type.getInternalName(), fields.get(variable.id()), variable.type().getDescriptor());
  }

  /** Pops a frame and a value. */
  void put(InstructionAdapter code, Variable variable) {
    code.putfield(
        type.getInternalName(), fields.get(variable.id()), variable.type().getDescriptor());
  }

  private static String fieldName(Type type, int number) {
    return type.getDescriptor() + number;
  }
}
