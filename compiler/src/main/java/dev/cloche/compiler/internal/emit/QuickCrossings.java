package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.objectweb.asm.commons.InstructionAdapter.OBJECT_TYPE;

import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.SideSymbols;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.spi.wasm.Code;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Emits both ends of {@link Code#call}. It keeps a call's arguments in registers, and each module
 * has its own copy of the calling end, so HotSpot learns which modules that one calls.
 */
final class QuickCrossings {
  private static final String CALL = "(JJJJIII" + Symbols.INSTANCE + ")J";
  private static final int ARGUMENTS = Signature.MAX_SHORT_PARAMETERS;

  // The slots of that descriptor's last parameters, in a static method.
  private static final int REFERENCE = 2 * ARGUMENTS;
  private static final int TYPE = REFERENCE + 1;
  private static final int STACK = REFERENCE + 2;
  private static final int INSTANCE = REFERENCE + 3;

  private final ModuleIndex module;
  private final Symbols symbols;
  private final ClassFiles classes;
  private final NavigableMap<Integer, StaticMethod> arrivals = new TreeMap<>();

  QuickCrossings(ModuleIndex module, Symbols symbols, ClassFiles classes) {
    this.module = module;
    this.symbols = symbols;
    this.classes = classes;
  }

  /** Emits a method like a dispatcher, for the references that the dispatcher has no case for. */
  static void emitCall(InstructionAdapter code, Signature signature) {
    List<Type> parameters = Signatures.jvmTypes(signature.parameters());
    int reference = parameters.stream().mapToInt(Type::getSize).sum();
    code.load(reference, INT_TYPE);
    code.load(reference + 2, OBJECT_TYPE);
    Helpers.CODE_OF.code().accept(code);
    for (int i = 0, slot = 0; i < ARGUMENTS; i++) {
      if (i < parameters.size()) {
        code.load(slot, parameters.get(i));
        Helpers.toBits(parameters.get(i)).code().accept(code);
        slot += parameters.get(i).getSize();
      } else {
        code.lconst(0);
      }
    }
    code.load(reference, INT_TYPE);
    code.iconst(signature.shortCode());
    code.load(reference + 1, INT_TYPE);
    code.load(reference + 2, OBJECT_TYPE);
    Helpers.CROSS_QUICKLY.code().accept(code);
    code.load(reference + 2, OBJECT_TYPE);
    code.invokeinterface(Type.getInternalName(Code.class), "call", CALL);
    Type result = Signatures.returnType(signature);
    if (!result.equals(VOID_TYPE)) {
      Helpers.fromBits(result).code().accept(code);
    }
    code.areturn(result);
  }

  /** Defines the method that takes such a call to the dispatcher of a short signature. */
  void defineArrival(int signature) {
    int count = module.references().functionsOf(signature).size();
    if (count == 0) {
      return;
    }
    Signature type = module.signatures().get(signature);
    StaticMethod dispatcher = symbols.dispatcher(signature);
    var arrival = new StaticMethod(dispatcher.owner(), "arrive", CALL);
    arrivals.put(type.shortCode(), arrival);
    classes.define(
        arrival,
        code -> {
          List<Type> parameters = Signatures.jvmTypes(type.parameters());
          for (int i = 0; i < parameters.size(); i++) {
            code.load(2 * i, LONG_TYPE);
            Helpers.fromBits(parameters.get(i)).code().accept(code);
          }
          code.load(REFERENCE, INT_TYPE);
          code.iconst(module.references().firstOf(signature));
          code.iconst(count);
          Helpers.OWN_REFERENCE.code().accept(code);
          if (symbols instanceof SideSymbols side) {
            side.base().code().accept(code);
            code.add(INT_TYPE);
          }
          code.load(STACK, INT_TYPE);
          code.load(INSTANCE, OBJECT_TYPE);
          dispatcher.invoke(code);
          Type result = Signatures.returnType(type);
          if (result.equals(VOID_TYPE)) {
            code.lconst(0);
          } else {
            Helpers.toBits(result).code().accept(code);
          }
          code.areturn(LONG_TYPE);
        });
  }

  /** Gives the entry class the method that picks among those. */
  void emitEntry(ClassWriter entry) {
    if (arrivals.isEmpty()) {
      return;
    }
    var code =
        new InstructionAdapter(entry.visitMethod(Opcodes.ACC_PUBLIC, "call", CALL, null, null));
    int slot = 1;
    for (Type parameter : Type.getArgumentTypes(CALL)) {
      code.load(slot, parameter);
      slot += parameter.getSize();
    }
    var miss = new Label();
    Label[] labels = arrivals.keySet().stream().map(unused -> new Label()).toArray(Label[]::new);
    code.load(1 + TYPE, INT_TYPE);
    code.lookupswitch(miss, arrivals.keySet().stream().mapToInt(type -> type).toArray(), labels);
    int next = 0;
    for (StaticMethod arrival : arrivals.values()) {
      code.mark(labels[next++]);
      arrival.invoke(code);
      code.areturn(LONG_TYPE);
    }
    code.mark(miss);
    code.load(1 + REFERENCE, INT_TYPE);
    Helpers.BAD_CALLEE.code().accept(code);
    code.athrow();
    code.visitMaxs(0, 0);
  }
}
