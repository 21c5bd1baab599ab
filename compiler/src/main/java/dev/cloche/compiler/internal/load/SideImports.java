package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.GlobalImport;
import com.dylibso.chicory.wasm.types.Import;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.TagImport;
import dev.cloche.spi.wasm.Linkage;
import dev.cloche.spi.wasm.Linkage.Kind;
import dev.cloche.spi.wasm.Linkage.Slot;
import dev.cloche.spi.wasm.MainSymbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Decides where each import of a side module comes from. What the main module has, or the module
 * itself, is bound now. The rest gets a slot, which the linker fills.
 */
public final class SideImports {
  private final ModuleIndex module;
  private final MainSymbols main;
  private final DynamicSection section;
  private final Map<String, Integer> ownFunctions = new HashMap<>();
  private final List<String> tagNames = new ArrayList<>();
  private final Map<Integer, Slot> slots = new TreeMap<>();
  private int stackPointer = -1;

  /** Takes a module that was indexed with the section's grants. */
  public SideImports(ModuleIndex module, DynamicSection section, MainSymbols main) {
    this.module = module;
    this.section = section;
    this.main = main;
    SideValidation.check(module, section);
    for (Export export : module.exports) {
      if (export.exportType() == ExternalType.FUNCTION
          && export.index() >= module.importedFunctions().size()) {
        ownFunctions.put(export.name(), export.index());
      }
    }
    int global = 0;
    for (Import entry : module.module.importSection().stream().toList()) {
      if (entry instanceof GlobalImport) {
        bindGlobal(global++, entry);
      } else if (entry instanceof TagImport) {
        tagNames.add(entry.name());
      }
    }
    for (var defined : module.module.globalSection().globals()) {
      rebase(module.partsOfGlobal(global++).get(0), defined.initInstructions());
    }
    for (int function = 0; function < module.importedFunctions().size(); function++) {
      if (mainFunction(function).isEmpty() && ownFunction(function).isEmpty()) {
        int slot = slotOf(function);
        slots.put(slot, new Slot(slot, Kind.FUNCTION, nameOf(function), true));
      }
    }
  }

  /** What the linker is to do. */
  public Linkage linkage() {
    return new Linkage(
        section.memoryBytes(),
        section.alignment(),
        section.libraries(),
        List.copyOf(slots.values()));
  }

  /** The main module's C stack, if the module imports its pointer. */
  public Optional<StackArea> stackArea() {
    return stackPointer < 0
        ? Optional.empty()
        : Optional.of(
            new StackArea(stackPointer, main.stackLow(), main.stackHigh(), main.stackHigh()));
  }

  /** The main module's function with an import's name and type. */
  public Optional<MainSymbols.Function> mainFunction(int function) {
    return Optional.ofNullable(main.functions().get(nameOf(function)))
        .filter(offered -> offered.type().equals(module.typeOfFunction(function).key()));
  }

  /** The module's own function with an import's name and type, as C++ has for its templates. */
  public Optional<Integer> ownFunction(int function) {
    return Optional.ofNullable(ownFunctions.get(nameOf(function)))
        .filter(own -> module.signatureOfFunction(own) == module.signatureOfFunction(function));
  }

  /** The slot of an imported function that is neither. */
  public int slotOf(int function) {
    return module.globals.size() + function;
  }

  /** The main module's tag with a tag's name and type. Any other is the module's own. */
  public Optional<Integer> mainTag(int tag) {
    String type = module.typeOfTag(tag).key();
    return Optional.ofNullable(tag < tagNames.size() ? main.tags().get(tagNames.get(tag)) : null)
        .filter(offered -> offered.type().equals(type))
        .map(MainSymbols.Tag::index);
  }

  private String nameOf(int function) {
    return module.importedFunctions().get(function).name();
  }

  private void bindGlobal(int index, Import entry) {
    if (entry.module().equals("env") && entry.name().equals("__stack_pointer")) {
      stackPointer = index;
      return;
    }
    Kind kind =
        switch (entry.module()) {
          case "GOT.mem" -> Kind.ADDRESS;
          case "GOT.func" -> Kind.POINTER;
          default -> entry.name().equals("__memory_base") ? Kind.MEMORY_BASE : Kind.TABLE_BASE;
        };
    slots.put(
        index, new Slot(index, kind, entry.name(), section.weakImports().contains(entry.name())));
  }

  /** A global that starts as an imported one plus a constant needs what that import does. */
  private void rebase(int index, List<Instruction> initializer) {
    for (Instruction instruction : initializer) {
      Slot base =
          instruction.opcode() == OpCode.GLOBAL_GET
              ? slots.get((int) instruction.operand(0))
              : null;
      if (base != null) {
        slots.put(index, new Slot(index, base.kind(), base.symbol(), base.isOptional()));
      }
    }
  }
}
