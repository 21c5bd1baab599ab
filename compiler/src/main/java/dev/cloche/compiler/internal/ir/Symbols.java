package dev.cloche.compiler.internal.ir;

import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout.Signature;
import org.objectweb.asm.Type;

/**
 * Names the generated classes and methods. Neighbouring functions share a class, kept small because
 * the JVM loads and verifies a class whole, however little of it runs.
 */
public final class Symbols {
  /** The descriptor of the context that every generated method takes last. */
  public static final String INSTANCE = Type.getDescriptor(Instance.class);

  private static final int CLASS_SIZE = 3000;
  private static final int FUNCTION_OVERHEAD = 16;

  private final ModuleIndex module;
  private final String entryClass;
  private final int[] classOfFunction;

  /** Assigns functions to classes whose names start with {@code className}. */
  public Symbols(ModuleIndex module, String className) {
    this.module = module;
    entryClass = className.replace('.', '/');
    classOfFunction = new int[module.functionCount()];
    int current = 0;
    int filled = 0;
    for (int function = 0; function < classOfFunction.length; function++) {
      int size = sizeOf(function);
      if (filled + size > CLASS_SIZE) {
        current = function;
        filled = 0;
      }
      classOfFunction[function] = current;
      filled += size;
    }
  }

  /** The class that implements {@link Code}. */
  public String entryClass() {
    return entryClass;
  }

  /** A function. It takes its parameters, the stack in use, and the instance. */
  public StaticMethod function(int function) {
    String descriptor = descriptor(module.typeOfFunction(function), "I");
    return new StaticMethod(
        entryClass + "_F" + classOfFunction[function], "f" + function, descriptor);
  }

  /** Calls any function of a signature. It takes the callee's reference before the stack in use. */
  public StaticMethod dispatcher(int signature) {
    String descriptor = descriptor(module.signatures().get(signature), "II");
    return new StaticMethod(entryClass + "_T" + signature, "dispatch", descriptor);
  }

  private static String descriptor(Signature signature, String extraParameters) {
    var descriptor = new StringBuilder("(");
    Signatures.jvmTypes(signature.parameters()).forEach(descriptor::append);
    return descriptor + extraParameters + INSTANCE + ")" + Signatures.returnType(signature);
  }

  private int sizeOf(int function) {
    int size = FUNCTION_OVERHEAD;
    if (function >= module.importedFunctions().size()) {
      for (Instruction instruction : module.bodyOf(function).instructions()) {
        size += instruction.opcode() == OpCode.BR_TABLE ? instruction.operandCount() : 1;
      }
    }
    return size;
  }
}
