package dev.cloche.compiler.internal.ir;

import static dev.cloche.compiler.internal.ir.Expression.Context.CONTEXT;
import static org.objectweb.asm.Type.INT_TYPE;

import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.SideImports;
import java.util.Optional;
import org.objectweb.asm.Opcodes;

/**
 * The symbols of a side module. Its globals are in its link, and its references and tags start from
 * a base that is fixed when its classes are loaded.
 */
public final class SideSymbols extends Symbols {
  /** The constant of the entry class that holds the base. */
  public static final String BASE = "BASE";

  private static final Operator ADD = Operator.opcode(INT_TYPE, Opcodes.IADD);

  private final SideImports imports;
  private final Operator base;

  /** Assigns functions to classes whose names start with {@code className}. */
  public SideSymbols(ModuleIndex module, String className, SideImports imports) {
    super(module, className, imports.stackArea());
    this.imports = imports;
    base = new Operator(INT_TYPE, Effect.NONE, 2, code -> code.getstatic(entryClass(), BASE, "I"));
  }

  /** Pushes the base. */
  public Operator base() {
    return base;
  }

  /** The slot of an import that the linker is to find, or nothing if calls to it are direct. */
  public Optional<Integer> slotOf(int function) {
    return function(function).equals(super.function(function))
        ? Optional.of(imports.slotOf(function))
        : Optional.empty();
  }

  @Override
  public StaticMethod function(int function) {
    StaticMethod own = super.function(function);
    if (function >= module.importedFunctions().size()) {
      return own;
    }
    return imports
        .mainFunction(function)
        .map(main -> new StaticMethod(main.owner(), main.method(), own.descriptor()))
        .or(() -> imports.ownFunction(function).map(super::function))
        .orElse(own);
  }

  @Override
  public Expression reference(int function) {
    return ADD.of(base.of(), super.reference(function));
  }

  @Override
  public Expression tag(int tag) {
    return imports.mainTag(tag).map(super::tag).orElseGet(() -> ADD.of(base.of(), super.tag(tag)));
  }

  @Override
  Expression read(int part, ModuleIndex.Global global) {
    // An immutable global may be read at any time, as a constant may.
    Operator read = global.mutable() ? Helpers.GET_LINKED : Helpers.GET_LINKED_CONSTANT;
    return Helpers.fromBits(global.type()).of(read.of(Expression.of(part), base.of(), CONTEXT));
  }

  @Override
  Expression write(int part, Expression bits) {
    return Helpers.SET_LINKED.of(bits, Expression.of(part), base.of(), CONTEXT);
  }
}
