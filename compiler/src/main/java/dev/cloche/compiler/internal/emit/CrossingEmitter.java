package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.SideSymbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Emits what takes a call from one module to another, when its callee is known only at run time.
 */
final class CrossingEmitter {
  private CrossingEmitter() {}

  /** Emits a method like a dispatcher, for the references that the dispatcher has no case for. */
  static void emitCall(InstructionAdapter code, Signature signature) {
    List<Type> parameters = Signatures.jvmTypes(signature.parameters());
    int referenceSlot = slotsOf(parameters);
    for (int i = 0, slot = 0; i < parameters.size(); slot += parameters.get(i++).getSize()) {
      code.load(slot, parameters.get(i));
      Helpers.toBits(parameters.get(i)).code().accept(code);
      code.iconst(i);
      code.load(referenceSlot + 2, InstructionAdapter.OBJECT_TYPE);
      Helpers.SET_VALUE.code().accept(code);
    }
    code.load(referenceSlot, INT_TYPE);
    code.aconst(signature.key());
    code.load(referenceSlot + 1, INT_TYPE);
    code.load(referenceSlot + 2, InstructionAdapter.OBJECT_TYPE);
    Helpers.CALL_ACROSS.code().accept(code);
    Type result = Signatures.returnType(signature);
    if (!result.equals(VOID_TYPE)) {
      Helpers.fromBits(result).code().accept(code);
    }
    code.areturn(result);
  }

  /** Emits a side module's import that the linker finds, in a slot. */
  static void emitImport(
      InstructionAdapter code, ModuleIndex module, SideSymbols symbols, int function, int slot) {
    Signature signature = module.typeOfFunction(function);
    int next = 0;
    for (Type parameter : Signatures.jvmTypes(signature.parameters())) {
      code.load(next, parameter);
      next += parameter.getSize();
    }
    code.aconst(module.importedFunctions().get(function).name());
    code.iconst(slot);
    symbols.base().code().accept(code);
    code.load(next + 1, InstructionAdapter.OBJECT_TYPE);
    Helpers.IMPORTED_FUNCTION.code().accept(code);
    code.load(next, INT_TYPE);
    code.load(next + 1, InstructionAdapter.OBJECT_TYPE);
    // Not the dispatcher, whose cases are not metered: the import might be its own callee.
    symbols.crossing(module.signatureOfFunction(function)).invoke(code);
    code.areturn(Signatures.returnType(signature));
  }

  /** Gives a side module's entry class its base. */
  static void emitBase(ClassWriter entry, String entryClass) {
    entry.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, SideSymbols.BASE, "I", null, null);
    var code =
        new InstructionAdapter(
            entry.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null));
    code.aconst(Type.getObjectType(entryClass));
    Helpers.BASE_OF.code().accept(code);
    code.putstatic(entryClass, SideSymbols.BASE, "I");
    code.areturn(VOID_TYPE);
    code.visitMaxs(0, 0);
  }

  private static int slotsOf(List<Type> types) {
    return types.stream().mapToInt(Type::getSize).sum();
  }
}
