package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.FunctionImport;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.GlobalImport;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.MemoryImport;
import com.dylibso.chicory.wasm.types.MutabilityType;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.TableImport;
import com.dylibso.chicory.wasm.types.TableLimits;
import com.dylibso.chicory.wasm.types.TagImport;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.External;
import dev.cloche.compiler.spi.External.Storage;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** A validated module's index spaces, with imports and definitions side by side. */
public final class ModuleIndex {
  /** A global or half of a vector one, and the bits that it starts with. */
  public record Global(Type type, boolean mutable, long initial) {}

  final WasmModule module;
  final List<Export> exports;
  final List<Storage> tables = new ArrayList<>();
  final List<Integer> tagSignatures = new ArrayList<>();
  final List<Global> globals = new ArrayList<>();
  Storage memory = new Storage(0, 0);

  final CompilerOptions options;
  private final List<List<Integer>> globalParts = new ArrayList<>();
  private final Optional<StackArea> stackArea;
  private final List<Signature> signatures = new ArrayList<>();
  private final List<Integer> typeSignatures = new ArrayList<>();
  private final List<Integer> functionSignatures = new ArrayList<>();
  private final List<FunctionImport> importedFunctions = new ArrayList<>();
  private final FunctionReferences references;

  /** Indexes a module, and refuses any import but a function that the options do not grant. */
  public ModuleIndex(WasmModule module, CompilerOptions options) {
    this.module = module;
    this.options = options;
    exports =
        IntStream.range(0, module.exportSection().exportCount())
            .mapToObj(module.exportSection()::getExport)
            .filter(export -> options.isLinkable() || options.exports().test(export.name()))
            .toList();
    addTypes();
    module.importSection().stream().forEach(this::addImport);
    addDefinitions();
    references =
        new FunctionReferences(referencedFunctions(), functionSignatures, signatures.size());
    for (var global : module.globalSection().globals()) {
      addGlobal(
          global.valueType(),
          global.mutabilityType(),
          half -> evaluate(global.initInstructions(), half));
    }
    stackArea = StackDetection.of(this, options.stackArea());
  }

  /** The distinct function types. */
  public List<Signature> signatures() {
    return signatures;
  }

  /** Which of the {@link #signatures} a type is. */
  public int signatureOfType(int type) {
    return typeSignatures.get(type);
  }

  /** Which of the {@link #signatures} a function has. */
  public int signatureOfFunction(int function) {
    return functionSignatures.get(function);
  }

  /** A function's type. */
  public Signature typeOfFunction(int function) {
    return signatures.get(signatureOfFunction(function));
  }

  /** A tag's type. */
  public Signature typeOfTag(int tag) {
    return signatures.get(tagSignatures.get(tag));
  }

  /** The types of a tag's payload. */
  public List<Type> payloadOf(int tag) {
    return Signatures.jvmTypes(typeOfTag(tag).parameters());
  }

  /** How many globals there are, imports included. */
  int globalCount() {
    return globalParts.size();
  }

  /** How many functions there are, imports included. */
  public int functionCount() {
    return functionSignatures.size();
  }

  /** The imports, which are the first functions. */
  public List<FunctionImport> importedFunctions() {
    return importedFunctions;
  }

  /** The code of a function that is not an import. */
  public FunctionBody bodyOf(int function) {
    return module.codeSection().getFunctionBody(function - importedFunctions.size());
  }

  /** Where an instance keeps a global: in one part, or in two for a vector. */
  public List<Integer> partsOfGlobal(int index) {
    return globalParts.get(index);
  }

  /** One such part. */
  public Global global(int part) {
    return globals.get(part);
  }

  /** The exports that the host or another module may use. */
  public List<Export> exports() {
    return exports;
  }

  /** Where the C stack is, if it is guarded. */
  public Optional<StackArea> stackArea() {
    return stackArea;
  }

  /** The funcref values. */
  public FunctionReferences references() {
    return references;
  }

  /** Evaluates a constant expression, whose only free terms are globals that are already known. */
  long evaluate(List<Instruction> expression) {
    return evaluate(expression, 0);
  }

  private long evaluate(List<Instruction> expression, int half) {
    Deque<Long> stack = new ArrayDeque<>();
    for (Instruction instruction : expression) {
      if (instruction.opcode() != OpCode.END) {
        stack.push(evaluate(instruction, half, stack));
      }
    }
    return stack.pop();
  }

  private long evaluate(Instruction instruction, int half, Deque<Long> stack) {
    return switch (instruction.opcode()) {
      case I32_CONST, I64_CONST, F32_CONST, F64_CONST, V128_CONST -> instruction.operand(half);
      case GLOBAL_GET -> global(partsOfGlobal((int) instruction.operand(0)).get(half)).initial();
      case REF_FUNC -> references.of((int) instruction.operand(0));
      case REF_NULL -> 0;
      case I32_ADD, I64_ADD -> stack.pop() + stack.pop();
      case I32_SUB, I64_SUB -> -stack.pop() + stack.pop();
      case I32_MUL, I64_MUL -> stack.pop() * stack.pop();
      default ->
          throw new InvalidModuleException("The module is invalid: constant expression required.");
    };
  }

  private void addTypes() {
    Map<String, Integer> known = new HashMap<>();
    for (FunctionType type : module.typeSection().types()) {
      Signature signature = Signatures.of(type);
      int index = known.computeIfAbsent(signature.toString(), unused -> signatures.size());
      if (index == signatures.size()) {
        signatures.add(signature);
      }
      typeSignatures.add(index);
    }
  }

  private void addImport(Import entry) {
    if (entry instanceof FunctionImport function) {
      importedFunctions.add(function);
      functionSignatures.add(signatureOfType(function.typeIndex()));
    } else if (entry instanceof GlobalImport global) {
      addGlobal(
          global.type(),
          global.mutabilityType(),
          half -> granted(entry, External.Global.class).bits());
    } else if (entry instanceof MemoryImport) {
      memory = granted(entry, Storage.class);
    } else if (entry instanceof TableImport) {
      tables.add(granted(entry, Storage.class));
    } else if (entry instanceof TagImport tag) {
      granted(entry, External.Tag.class);
      tagSignatures.add(signatureOfType(tag.tagType().typeIdx()));
    }
  }

  private <T extends External> T granted(Import entry, Class<T> kind) {
    return options
        .externals()
        .apply(entry.module(), entry.name())
        .filter(kind::isInstance)
        .map(kind::cast)
        .orElseThrow(() -> notGranted(entry));
  }

  /** The refusal for an import that nothing supplies. */
  public static InvalidModuleException notGranted(Import entry) {
    return new InvalidModuleException(
        "The module imports the %s %s.%s, which was not granted."
            .formatted(
                entry.importType().name().toLowerCase(Locale.ROOT), entry.module(), entry.name()));
  }

  private void addGlobal(ValType type, MutabilityType mutability, IntToLongFunction initial) {
    List<Integer> parts = new ArrayList<>();
    for (Type part : Signatures.jvmTypes(type)) {
      globals.add(
          new Global(part, mutability == MutabilityType.Var, initial.applyAsLong(parts.size())));
      parts.add(globals.size() - 1);
    }
    globalParts.add(parts);
  }

  private void addDefinitions() {
    for (int i = 0; i < module.functionSection().functionCount(); i++) {
      functionSignatures.add(signatureOfType(module.functionSection().getFunctionType(i)));
    }
    for (int i = 0; i < module.tableSection().tableCount(); i++) {
      var limits = module.tableSection().getTable(i).limits();
      // Linking grows the table, which a C linker may have fixed at its first size.
      long max = options.isLinkable() ? TableLimits.LIMIT_MAX : limits.max();
      tables.add(new Storage((int) limits.min(), (int) max));
    }
    module
        .memorySection()
        .filter(section -> section.memoryCount() > 0)
        .map(section -> section.getMemory(0).limits())
        .ifPresent(limits -> memory = new Storage(limits.initialPages(), limits.maximumPages()));
    module.tagSection().stream()
        .flatMap(section -> Stream.of(section.types()))
        .forEach(tag -> tagSignatures.add(signatureOfType(tag.typeIdx())));
  }

  private BitSet referencedFunctions() {
    var referenced = new BitSet();
    Consumer<List<? extends Instruction>> markIn =
        code -> {
          for (Instruction instruction : code) {
            if (instruction.opcode() == OpCode.REF_FUNC) {
              referenced.set((int) instruction.operand(0));
            }
          }
        };
    module.elementSection().stream().forEach(segment -> segment.initializers().forEach(markIn));
    Stream.of(module.globalSection().globals()).forEach(g -> markIn.accept(g.initInstructions()));
    Stream.of(module.codeSection().functionBodies()).forEach(f -> markIn.accept(f.instructions()));
    module.startSection().ifPresent(start -> referenced.set((int) start.startIndex()));
    exports.stream()
        .filter(export -> export.exportType() == ExternalType.FUNCTION)
        .forEach(export -> referenced.set(export.index()));
    referenced.set(0, options.isLinkable() ? importedFunctions.size() : 0);
    return referenced;
  }
}
