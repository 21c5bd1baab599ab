package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ActiveDataSegment;
import com.dylibso.chicory.wasm.types.ActiveElement;
import com.dylibso.chicory.wasm.types.Element;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.FunctionImport;
import com.dylibso.chicory.wasm.types.GlobalImport;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.TagImport;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.spi.InvalidModuleException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The rules of Wasm 2.0 that Chicory's validator leaves to its runtime, or relaxes. */
final class ExtraValidation {
  private final WasmModule module;
  private final Map<ExternalType, Integer> imported = new EnumMap<>(ExternalType.class);

  private final List<ValType> importedGlobals;

  ExtraValidation(WasmModule module) {
    this.module = module;
    importedGlobals =
        module.importSection().stream()
            .filter(GlobalImport.class::isInstance)
            .map(entry -> ((GlobalImport) entry).type())
            .toList();
    module.importSection().stream()
        .forEach(entry -> imported.merge(entry.importType(), 1, Integer::sum));
  }

  void run() {
    module.importSection().stream()
        .forEach(
            entry -> {
              if (entry instanceof FunctionImport function) {
                checkIndex(function.typeIndex(), module.typeSection().typeCount(), "type");
              } else if (entry instanceof TagImport tag) {
                checkIndex(tag.tagType().typeIdx(), module.typeSection().typeCount(), "type");
              }
            });
    checkExports();
    checkConstantExpressions();
    for (FunctionBody body : module.codeSection().functionBodies()) {
      body.instructions().forEach(this::checkStorageIndices);
    }
  }

  /** Generated code uses these as they are, and the validator misses some. */
  private void checkStorageIndices(Instruction instruction) {
    switch (instruction.opcode()) {
      case TABLE_GET, TABLE_SET, TABLE_SIZE, TABLE_GROW, TABLE_FILL ->
          checkTable(instruction.operand(0));
      case CALL_INDIRECT, RETURN_CALL_INDIRECT -> checkTable(instruction.operand(1));
      case TABLE_COPY -> {
        checkTable(instruction.operand(0));
        checkTable(instruction.operand(1));
      }
      case TABLE_INIT -> {
        checkElementSegment(instruction.operand(0));
        checkTable(instruction.operand(1));
      }
      case ELEM_DROP -> checkElementSegment(instruction.operand(0));
      case MEMORY_INIT, DATA_DROP ->
          checkIndex(
              instruction.operand(0), module.dataSection().dataSegmentCount(), "data segment");
      default -> {}
    }
  }

  private void checkTable(long index) {
    checkIndex(index, countOf(ExternalType.TABLE), "table");
  }

  private void checkElementSegment(long index) {
    checkIndex(index, module.elementSection().elementCount(), "element segment");
  }

  private void checkExports() {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < module.exportSection().exportCount(); i++) {
      Export export = module.exportSection().getExport(i);
      if (!names.add(export.name())) {
        throw invalid("duplicate export name " + export.name());
      }
      ExternalType kind = export.exportType();
      checkIndex(export.index(), countOf(kind), kind.name().toLowerCase(Locale.ROOT));
    }
  }

  private void checkConstantExpressions() {
    for (var global : module.globalSection().globals()) {
      checkConstant(global.initInstructions(), global.valueType());
    }
    for (Element segment : module.elementSection().elements()) {
      segment.initializers().forEach(entry -> checkConstant(entry, segment.type()));
      if (segment instanceof ActiveElement active) {
        checkConstant(active.offset(), ValType.I32);
      }
    }
    for (var segment : module.dataSection().dataSegments()) {
      if (segment instanceof ActiveDataSegment active) {
        checkConstant(active.offsetInstructions(), ValType.I32);
      }
    }
  }

  private void checkConstant(List<Instruction> expression, ValType expected) {
    Deque<ValType> stack = new ArrayDeque<>();
    for (Instruction instruction : expression) {
      if (instruction.opcode() != OpCode.END) {
        stack.push(typeOf(instruction, stack));
      }
    }
    if (stack.size() != 1 || !kindOf(stack.pop()).equals(kindOf(expected))) {
      throw invalid("type mismatch in a constant expression");
    }
  }

  private ValType typeOf(Instruction instruction, Deque<ValType> stack) {
    return switch (instruction.opcode()) {
      case I32_CONST -> ValType.I32;
      case I64_CONST -> ValType.I64;
      case F32_CONST -> ValType.F32;
      case F64_CONST -> ValType.F64;
      case V128_CONST -> ValType.V128;
      case REF_NULL -> ValType.FuncRef;
      case REF_FUNC -> {
        checkIndex(instruction.operand(0), countOf(ExternalType.FUNCTION), "function");
        yield ValType.FuncRef;
      }
      case GLOBAL_GET -> {
        checkIndex(instruction.operand(0), importedGlobals.size(), "imported global");
        yield importedGlobals.get((int) instruction.operand(0));
      }
      case I32_ADD, I32_SUB, I32_MUL -> takeTwo(ValType.I32, stack);
      case I64_ADD, I64_SUB, I64_MUL -> takeTwo(ValType.I64, stack);
      default -> throw invalid("constant expression required");
    };
  }

  private static ValType takeTwo(ValType type, Deque<ValType> stack) {
    for (int operand = 0; operand < 2; operand++) {
      if (!type.equals(stack.poll())) {
        throw invalid("type mismatch in a constant expression");
      }
    }
    return type;
  }

  /** References are all numbers here, and each use of one checks it. */
  private static ValType kindOf(ValType type) {
    return type.isReference() ? ValType.FuncRef : type;
  }

  private int countOf(ExternalType kind) {
    int defined =
        switch (kind) {
          case FUNCTION -> module.functionSection().functionCount();
          case TABLE -> module.tableSection().tableCount();
          case MEMORY -> module.memorySection().map(section -> section.memoryCount()).orElse(0);
          case GLOBAL -> module.globalSection().globalCount();
          case TAG -> module.tagSection().map(section -> section.tagCount()).orElse(0);
        };
    return imported.getOrDefault(kind, 0) + defined;
  }

  private static void checkIndex(long index, int count, String kind) {
    if (index < 0 || index >= count) {
      throw invalid("unknown " + kind + " " + index);
    }
  }

  private static InvalidModuleException invalid(String cause) {
    return new InvalidModuleException("The module is invalid: " + cause + ".");
  }
}
