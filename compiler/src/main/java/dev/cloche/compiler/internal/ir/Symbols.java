package dev.cloche.compiler.internal.ir;

import static dev.cloche.compiler.internal.ir.Expression.Context.CONTEXT;

import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.compiler.internal.load.StackArea;
import dev.cloche.spi.wasm.Code;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.Optional;
import org.objectweb.asm.Type;

/**
 * Names the generated classes and methods, and says how code reaches globals, references and tags.
 * Neighbouring functions share a class, kept small because the JVM loads and verifies a class
 * whole, however little of it runs.
 */
public sealed class Symbols permits SideSymbols {
  /** The descriptor of the context that every generated method takes last. */
  public static final String INSTANCE = Type.getDescriptor(Instance.class);

  private static final int CLASS_SIZE = 3000;
  private static final int FUNCTION_OVERHEAD = 16;

  final ModuleIndex module;
  private final Optional<StackArea> stack;
  private final String entryClass;
  private final int[] classOfFunction;

  /** Assigns functions to classes whose names start with {@code className}. */
  public Symbols(ModuleIndex module, String className) {
    this(module, className, module.stackArea());
  }

  Symbols(ModuleIndex module, String className, Optional<StackArea> stack) {
    this.module = module;
    this.stack = stack;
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

  /** Like the {@link #dispatcher}, for a function that may be another module's. */
  public StaticMethod crossing(int signature) {
    StaticMethod dispatcher = dispatcher(signature);
    return new StaticMethod(dispatcher.owner(), "cross", dispatcher.descriptor());
  }

  /** The funcref value of a function. */
  public Expression reference(int function) {
    return Expression.of(module.references().of(function));
  }

  /** The number by which the instance knows a tag. */
  public Expression tag(int tag) {
    return Expression.of(tag);
  }

  /** Reads one of the {@link ModuleIndex#partsOfGlobal}. */
  public final Expression get(int part) {
    return stackAt(part).isPresent()
        ? Helpers.GET_STACK_POINTER.of(CONTEXT)
        : read(part, module.global(part));
  }

  /** Writes one. */
  public final Expression set(int part, Expression value) {
    return stackAt(part)
        .map(
            area ->
                Helpers.SET_STACK_POINTER.of(
                    value, Expression.of(area.low()), Expression.of(area.high()), CONTEXT))
        .orElseGet(() -> write(part, Helpers.toBits(value.type()).of(value)));
  }

  Expression read(int part, ModuleIndex.Global global) {
    return global.mutable()
        ? Helpers.fromBits(global.type()).of(Helpers.GET_GLOBAL.of(Expression.of(part), CONTEXT))
        : new Expression.Constant(global.type(), global.initial());
  }

  Expression write(int part, Expression bits) {
    return Helpers.SET_GLOBAL.of(bits, Expression.of(part), CONTEXT);
  }

  private Optional<StackArea> stackAt(int part) {
    return stack.filter(area -> area.global() == part);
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
