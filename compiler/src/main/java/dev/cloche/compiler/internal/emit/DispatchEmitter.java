package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Operator;
import dev.cloche.compiler.internal.ir.SideSymbols;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.spi.wasm.Code;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Emits the switches that call a function by its reference: for the guest, and for the host. */
final class DispatchEmitter {
  private static final int CHUNK_SHIFT = 9;
  private static final String INVOKE = "(I[JII" + Symbols.INSTANCE + ")J";

  /**
   * What a switch picks by.
   *
   * @param base pushes what to take from the key, in a side module
   * @param otherwise takes all the parameters when no case does. Without it, that traps
   */
  private record Key(@Nullable Operator base, @Nullable StaticMethod otherwise) {}

  private final ModuleIndex module;
  private final Symbols symbols;
  private final ClassFiles classes;

  private final boolean isLinkable;
  private final QuickCrossings quickCrossings;

  DispatchEmitter(ModuleIndex module, Symbols symbols, ClassFiles classes, boolean isLinkable) {
    this.isLinkable = isLinkable;
    this.module = module;
    this.symbols = symbols;
    this.classes = classes;
    quickCrossings = new QuickCrossings(module, symbols, classes);
  }

  void emit() {
    List<StaticMethod> invokers = new ArrayList<>();
    for (int signature = 0; signature < module.signatures().size(); signature++) {
      StaticMethod dispatcher = symbols.dispatcher(signature);
      List<StaticMethod> functions =
          module.references().functionsOf(signature).stream().map(symbols::function).toList();
      var key =
          new Key(
              symbols instanceof SideSymbols side ? side.base() : null,
              isLinkable ? emitCrossing(signature) : null);
      emitSwitch(dispatcher, key, functions, module.references().firstOf(signature));
      invokers.add(emitInvoker(dispatcher));
      classes.closeAll();
    }
    emitEntryClass(invokers);
  }

  private StaticMethod emitCrossing(int signature) {
    StaticMethod crossing = symbols.crossing(signature);
    Signature type = module.signatures().get(signature);
    if (type.shortCode() == 0) {
      classes.define(crossing, code -> CrossingEmitter.emitCall(code, type));
    } else {
      classes.define(crossing, code -> QuickCrossings.emitCall(code, type));
      quickCrossings.defineArrival(signature);
    }
    return crossing;
  }

  /**
   * Emits a method whose third parameter from the end picks one of {@code cases}, counting from
   * {@code first}. The case gets all the other parameters.
   */
  private void emitSwitch(StaticMethod method, Key key, List<StaticMethod> cases, int first) {
    if (cases.size() <= 1 << CHUNK_SHIFT) {
      classes.define(method, code -> emitLevel(code, method, key, cases, first, 0));
      return;
    }
    List<StaticMethod> chunks = new ArrayList<>();
    for (int from = 0; from < cases.size(); from += 1 << CHUNK_SHIFT) {
      var chunk = new StaticMethod(method.owner() + "_" + from, method.name(), method.descriptor());
      emitSwitch(
          chunk,
          key,
          cases.subList(from, Math.min(cases.size(), from + (1 << CHUNK_SHIFT))),
          first + from);
      chunks.add(chunk);
    }
    classes.define(method, code -> emitLevel(code, method, key, chunks, first, CHUNK_SHIFT));
  }

  private static void emitLevel(
      InstructionAdapter code,
      StaticMethod method,
      Key key,
      List<StaticMethod> cases,
      int first,
      int shift) {
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    int keySlot = 0;
    for (int i = 0, slot = 0; i < parameters.length; slot += parameters[i++].getSize()) {
      boolean isKey = i == parameters.length - 3;
      if (isKey) {
        keySlot = slot;
      }
      if (!isKey || shift > 0) {
        code.load(slot, parameters[i]);
      }
    }
    if (!cases.isEmpty()) {
      var miss = new Label();
      Label[] labels = cases.stream().map(unused -> new Label()).toArray(Label[]::new);
      code.load(keySlot, INT_TYPE);
      if (key.base() != null) {
        key.base().code().accept(code);
        code.sub(INT_TYPE);
      }
      code.iconst(first);
      code.sub(INT_TYPE);
      code.iconst(shift);
      code.shr(INT_TYPE);
      code.tableswitch(0, labels.length - 1, miss, labels);
      for (int i = 0; i < labels.length; i++) {
        code.mark(labels[i]);
        cases.get(i).invoke(code);
        code.areturn(Type.getReturnType(method.descriptor()));
      }
      code.mark(miss);
    }
    if (key.otherwise() == null) {
      code.load(keySlot, INT_TYPE);
      Helpers.BAD_CALLEE.code().accept(code);
      code.athrow();
    } else {
      for (int i = 0, slot = 0; i < parameters.length; slot += parameters[i++].getSize()) {
        code.load(slot, parameters[i]);
      }
      key.otherwise().invoke(code);
      code.areturn(Type.getReturnType(method.descriptor()));
    }
  }

  /** Emits {@code long invoke(int reference, long[] arguments, int stackBytes, Instance)}. */
  private StaticMethod emitInvoker(StaticMethod dispatcher) {
    var invoker = new StaticMethod(dispatcher.owner(), "invoke", "(I[JI" + Symbols.INSTANCE + ")J");
    Type[] parameters = Type.getArgumentTypes(dispatcher.descriptor());
    Type result = Type.getReturnType(dispatcher.descriptor());
    classes.define(
        invoker,
        code -> {
          for (int i = 0; i < parameters.length - 3; i++) {
            code.load(1, InstructionAdapter.OBJECT_TYPE);
            code.iconst(i);
            code.aload(LONG_TYPE);
            Helpers.fromBits(parameters[i]).code().accept(code);
          }
          code.load(0, INT_TYPE);
          code.load(2, INT_TYPE);
          code.load(3, InstructionAdapter.OBJECT_TYPE);
          dispatcher.invoke(code);
          if (result.equals(VOID_TYPE)) {
            code.lconst(0);
          } else {
            Helpers.toBits(result).code().accept(code);
          }
          code.areturn(LONG_TYPE);
        });
    return invoker;
  }

  private void emitEntryClass(List<StaticMethod> invokers) {
    ClassWriter writer =
        classes.instantiable(symbols.entryClass(), Type.getInternalName(Code.class));
    var bySignature = new StaticMethod(symbols.entryClass(), "bySignature", INVOKE);
    emitSwitch(bySignature, new Key(null, null), invokers, 0);
    quickCrossings.emitEntry(writer);
    if (symbols instanceof SideSymbols) {
      CrossingEmitter.emitBase(writer, symbols.entryClass());
    }
    var code =
        new InstructionAdapter(
            writer.visitMethod(Opcodes.ACC_PUBLIC, "invoke", INVOKE, null, null));
    int slot = 1;
    for (Type parameter : Type.getArgumentTypes(INVOKE)) {
      code.load(slot++, parameter);
    }
    bySignature.invoke(code);
    code.areturn(LONG_TYPE);
    code.visitMaxs(0, 0);
  }
}
