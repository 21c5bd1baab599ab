package dev.cloche.compiler.internal.ir;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Bytecode that replaces its operands on the JVM's stack with a result, or with nothing. */
public record Operator(Type result, Effect effect, int weight, Consumer<InstructionAdapter> code) {
  private static final int OPCODE_WEIGHT = 2;
  private static final int HELPER_WEIGHT = 10;

  /** What may be reordered with it, in increasing order of care. */
  public enum Effect {
    /** Depends on its operands alone, and cannot trap. */
    NONE,
    /** Reads or writes the instance, or can trap. */
    ORDERED,
    /** Runs other guest code or throws, so control may go on at a handler. */
    UNWINDS
  }

  /** One JVM instruction that has no immediate. */
  public static Operator opcode(Type result, int opcode) {
    return new Operator(result, Effect.NONE, OPCODE_WEIGHT, code -> code.visitInsn(opcode));
  }

  /** A call to the only public static method of {@code owner} with that name. */
  public static Operator helper(Class<?> owner, String name, Effect effect) {
    Method method = methodOf(owner, name);
    var target =
        new StaticMethod(Type.getInternalName(owner), name, Type.getMethodDescriptor(method));
    return new Operator(Type.getReturnType(method), effect, HELPER_WEIGHT, target::invoke);
  }

  /** A call to generated code. */
  public static Operator call(StaticMethod target) {
    Type result = Type.getReturnType(target.descriptor());
    return new Operator(result, Effect.UNWINDS, HELPER_WEIGHT, target::invoke);
  }

  /** Finds a method that is not overloaded. */
  public static Method methodOf(Class<?> owner, String name) {
    List<Method> found =
        Stream.of(owner.getMethods()).filter(method -> method.getName().equals(name)).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(owner + " has " + found.size() + " methods named " + name);
    }
    return found.get(0);
  }

  /** This, and then {@code next} on the top of the stack. */
  public Operator then(Operator next) {
    Effect both = effect.compareTo(next.effect) > 0 ? effect : next.effect;
    return new Operator(next.result, both, weight + next.weight, code.andThen(next.code));
  }

  /** The same with another weight. */
  public Operator weighing(int weight) {
    return new Operator(result, effect, weight, code);
  }

  /** Applies this to operands. */
  public Expression of(Expression... operands) {
    return new Expression.Apply(this, List.of(operands));
  }
}
