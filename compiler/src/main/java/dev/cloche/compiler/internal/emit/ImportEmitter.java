package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import com.dylibso.chicory.wasm.types.FunctionImport;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.ImportFallback;
import dev.cloche.spi.wasm.Layout.Signature;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Links function imports: each becomes a method that calls straight into its host's. */
final class ImportEmitter {
  private record Offer(int host, Method method) {}

  private final List<Class<?>> hosts;
  private final Map<List<String>, Offer> offers = new HashMap<>();

  ImportEmitter(List<Class<?>> hosts) {
    this.hosts = hosts;
    for (int host = 0; host < hosts.size(); host++) {
      for (Method method : hosts.get(host).getMethods()) {
        Import offered = method.getAnnotation(Import.class);
        if (offered != null) {
          offers.putIfAbsent(List.of(offered.module(), offered.value()), new Offer(host, method));
        }
      }
    }
  }

  /** Emits an import's method, or refuses the module if no host offers it with that type. */
  void emit(InstructionAdapter code, FunctionImport entry, Signature signature) {
    List<Type> parameters = Signatures.jvmTypes(signature.parameters());
    Type result = Signatures.returnType(signature);
    int stackSlot = parameters.stream().mapToInt(Type::getSize).sum();
    Offer offer = offers.get(List.of(entry.module(), entry.name()));
    code.iconst(offer == null ? fallbackFor(entry) : offer.host());
    code.load(stackSlot, INT_TYPE);
    code.load(stackSlot + 1, InstructionAdapter.OBJECT_TYPE);
    Helpers.ENTER_HOST.code().accept(code);
    if (offer == null) {
      emitFallbackCall(code, entry, parameters, stackSlot + 1);
      if (!result.equals(VOID_TYPE)) {
        Helpers.fromBits(result).code().accept(code);
      }
    } else {
      checkType(entry, signature, offer.method());
      emitDirectCall(code, offer, parameters);
    }
    code.areturn(result);
  }

  private int fallbackFor(FunctionImport entry) {
    return IntStream.range(0, hosts.size())
        .filter(host -> ImportFallback.class.isAssignableFrom(hosts.get(host)))
        .findFirst()
        .orElseThrow(() -> ModuleIndex.notGranted(entry));
  }

  /** References are refused here, so a host's numbers can never become a guest's references. */
  private static void checkType(FunctionImport entry, Signature signature, Method method) {
    String results = signature.results().isEmpty() ? "V" : signature.results();
    String wanted = "(" + signature.parameters() + ")" + results;
    String offered = Type.getMethodDescriptor(method);
    if (!wanted.equals(offered)) {
      throw new InvalidModuleException(
          "The module imports %s.%s with the type %s, but its type is %s."
              .formatted(entry.module(), entry.name(), wanted, offered));
    }
  }

  private void emitDirectCall(InstructionAdapter code, Offer offer, List<Type> parameters) {
    Type host = Type.getType(hosts.get(offer.host()));
    code.checkcast(host);
    int slot = 0;
    for (Type parameter : parameters) {
      code.load(slot, parameter);
      slot += parameter.getSize();
    }
    code.invokevirtual(
        host.getInternalName(),
        offer.method().getName(),
        Type.getMethodDescriptor(offer.method()),
        false);
  }

  private static void emitFallbackCall(
      InstructionAdapter code, FunctionImport entry, List<Type> parameters, int instanceSlot) {
    code.aconst(entry.module());
    code.aconst(entry.name());
    code.iconst(parameters.size());
    code.newarray(LONG_TYPE);
    for (int i = 0, slot = 0; i < parameters.size(); slot += parameters.get(i++).getSize()) {
      code.dup();
      code.iconst(i);
      code.load(slot, parameters.get(i));
      Helpers.toBits(parameters.get(i)).code().accept(code);
      code.astore(LONG_TYPE);
    }
    code.load(instanceSlot, InstructionAdapter.OBJECT_TYPE);
    Helpers.CALL_FALLBACK.code().accept(code);
  }
}
