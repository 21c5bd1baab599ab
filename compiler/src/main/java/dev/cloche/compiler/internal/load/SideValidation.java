package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.GlobalImport;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.TableImport;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.spi.InvalidModuleException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Refuses what a module may do by itself, but not as a guest in another's instance. */
final class SideValidation {
  /** These name a segment, and an instance has only those of its main module. */
  private static final Set<OpCode> ON_SEGMENTS =
      EnumSet.of(OpCode.MEMORY_INIT, OpCode.DATA_DROP, OpCode.TABLE_INIT, OpCode.ELEM_DROP);

  private static final Set<OpCode> IN_OFFSETS =
      EnumSet.of(OpCode.GLOBAL_GET, OpCode.I32_CONST, OpCode.I32_ADD, OpCode.END);

  private SideValidation() {}

  static void check(ModuleIndex index, DynamicSection section) {
    WasmModule module = index.module;
    refuseIf(
        module.memorySection().filter(memories -> memories.memoryCount() > 0).isPresent(),
        "a memory of its own");
    refuseIf(
        module.tableSection().tableCount() > 0 || index.tables.size() > 1, "a table of its own");
    refuseIf(
        Instantiation.dataEnd(index) > section.memoryBytes(), "more data than it asks room for");
    for (Import entry : module.importSection().stream().toList()) {
      refuseIf(
          entry instanceof GlobalImport global && !global.type().equals(ValType.I32),
          "an imported global that is not an i32");
      refuseIf(
          entry instanceof TableImport table && !table.entryType().equals(ValType.FuncRef),
          "a table of something other than functions");
    }
    for (var global : module.globalSection().globals()) {
      List<OpCode> opcodes = global.initInstructions().stream().map(Instruction::opcode).toList();
      int bases = Collections.frequency(opcodes, OpCode.GLOBAL_GET);
      refuseIf(
          opcodes.contains(OpCode.REF_FUNC)
              || bases > 1
              || (bases == 1 && !IN_OFFSETS.containsAll(opcodes)),
          "a global that starts as neither a constant nor an offset");
    }
    for (FunctionBody body : module.codeSection().functionBodies()) {
      refuseIf(
          body.instructions().stream().anyMatch(each -> ON_SEGMENTS.contains(each.opcode())),
          "passive segments, as a build for threads does");
    }
  }

  private static void refuseIf(boolean isSo, String what) {
    if (isSo) {
      throw new InvalidModuleException("The module cannot be linked: it has " + what + ".");
    }
  }
}
