package dev.cloche.compiler.internal.lower;

import static dev.cloche.compiler.internal.ir.Expression.Context.CONTEXT;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.INT_TYPE;

import com.dylibso.chicory.wasm.types.CatchOpCode;
import com.dylibso.chicory.wasm.types.CatchOpCode.Catch;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Exit;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Compare;
import dev.cloche.compiler.internal.ir.Expression.Read;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Operator;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Lowers Wasm's structured control to blocks and jumps. */
final class ControlFlow {
  private static final int EMPTY_BLOCK_TYPE = 0x40;

  /** The most entries that a string constant is sure to hold. Longer tables become a chain. */
  private static final int MAX_SWITCH_ENTRIES = 8192;

  /** An open block, loop, if or try_table, or the function's body. */
  private static final class Scope {
    final Block target = new Block();
    final int height;
    final int resultCount;
    final @Nullable Block outerHandler;

    /** Carry the values of a branch to {@link #target}. */
    final List<Variable> carriers;

    boolean isLoop;
    boolean isTargeted;

    /** For an {@code if} whose {@code else} has not begun: that arm, and its parameters. */
    @Nullable Block otherwise;

    List<Expression> parameters = List.of();

    /** For a {@code try_table}: where its clauses are tried. */
    @Nullable Block landing;

    List<Catch> clauses = List.of();

    Scope(int height, int resultCount, List<Variable> carriers, @Nullable Block outerHandler) {
      this.height = height;
      this.resultCount = resultCount;
      this.carriers = carriers;
      this.outerHandler = outerHandler;
    }
  }

  private record BlockType(List<Type> parameters, List<Type> results) {}

  private final ModuleIndex module;
  private final Symbols symbols;
  private final GraphBuilder graph;
  private final OperandStack stack;
  private final List<Scope> scopes = new ArrayList<>();
  private final int resultCount;

  ControlFlow(
      ModuleIndex module,
      Symbols symbols,
      GraphBuilder graph,
      OperandStack stack,
      List<Type> results) {
    this.module = module;
    this.symbols = symbols;
    this.graph = graph;
    this.stack = stack;
    resultCount = results.size();
    open(new BlockType(List.of(), results), results);
  }

  void block(Instruction instruction) {
    BlockType type = typeOf(instruction);
    open(type, type.results());
  }

  void loop(Instruction instruction) {
    BlockType type = typeOf(instruction);
    Scope scope = open(type, type.parameters());
    scope.isLoop = true;
    jump(scope, stack.pop(type.parameters().size()));
    graph.start(scope.target);
    // Copies, because the next branch to the loop overwrites the carriers one by one.
    scope.carriers.forEach(carrier -> stack.push(stack.evaluate(new Read(carrier))));
  }

  void ifThen(Instruction instruction) {
    Expression condition = stack.pop();
    BlockType type = typeOf(instruction);
    Scope scope = open(type, type.results());
    scope.parameters = stack.peekSettled(type.parameters().size());
    scope.otherwise = new Block();
    var then = new Block();
    graph.end(Exit.branch(condition, then, scope.otherwise));
    graph.start(then);
  }

  void otherwise() {
    Scope scope = scope(0);
    leave(scope);
    graph.start(requireNonNull(scope.otherwise));
    scope.otherwise = null;
    scope.parameters.forEach(stack::push);
  }

  void tryTable(Instruction instruction) {
    BlockType type = typeOf(instruction);
    Scope scope = open(type, type.results());
    scope.clauses = CatchOpCode.decode(instruction.operands());
    scope.landing = new Block();
    graph.handler = scope.landing;
    graph.start(new Block());
  }

  void end() {
    Scope scope = scope(0);
    if (scope.otherwise != null) {
      otherwise();
    }
    scopes.remove(scopes.size() - 1);
    if (scope.landing != null) {
      leave(scope);
      graph.handler = scope.outerHandler;
      graph.start(scope.landing);
      tryClauses(scope.clauses);
    }
    if (scope.isTargeted && !scope.isLoop) {
      leave(scope);
      graph.start(scope.target);
      scope.carriers.forEach(carrier -> stack.push(new Read(carrier)));
    }
    if (scopes.isEmpty() && graph.isReachable()) {
      returnResults();
    }
  }

  void branch(int depth) {
    Scope scope = scope(depth);
    List<Expression> values = stack.pop(scope.carriers.size());
    stack.flushEffects();
    jump(scope, values);
  }

  void branchIf(int depth) {
    Expression condition = stack.pop();
    Scope scope = scope(depth);
    List<Expression> values = stack.peekSettled(scope.carriers.size());
    stack.flushEffects();
    var taken = new Block();
    var next = new Block();
    graph.end(Exit.branch(condition, taken, next));
    graph.start(taken);
    jump(scope, values);
    graph.start(next);
  }

  void branchTable(long[] depths) {
    Expression index = stack.pop();
    List<Expression> values = stack.peekSettled(scope((int) depths[0]).carriers.size());
    stack.flushEffects();
    Map<Long, Block> edges = new LinkedHashMap<>();
    List<Block> targets = new ArrayList<>();
    for (long depth : depths) {
      targets.add(edges.computeIfAbsent(depth, unused -> new Block()));
    }
    switchOn(index, targets);
    edges.forEach(
        (depth, edge) -> {
          graph.start(edge);
          jump(scope(depth.intValue()), values);
        });
  }

  void returnResults() {
    List<Expression> results =
        resultCount > 1 ? stack.peekSettled(resultCount) : stack.pop(resultCount);
    stack.flushEffects();
    setValues(results, 1);
    graph.end(new Exit(Exit.Kind.RETURN, results.isEmpty() ? null : results.get(0), List.of()));
  }

  /**
   * The call is an ordinary one, which takes stack, but the function's handlers do not cover it.
   */
  void tailCall(Runnable call) {
    stack.settle();
    Block handler = graph.handler;
    graph.handler = null;
    graph.start(new Block());
    call.run();
    returnResults();
    graph.handler = handler;
  }

  void throwTag(int tag) {
    setValues(stack.peekSettled(module.payloadOf(tag).size()), 0);
    raise(Helpers.RAISE.of(symbols.tag(tag), CONTEXT));
  }

  void raise(Expression throwable) {
    stack.flushEffects();
    graph.end(Exit.raise(throwable));
  }

  /** Reads a value that {@link #setValues} left in the instance. */
  static Expression value(int index, Type type) {
    return Helpers.fromBits(type).of(Helpers.GET_VALUE.of(Expression.of(index), CONTEXT));
  }

  /** Leaves values in the instance, once nothing that could overwrite them is pending. */
  private void setValues(List<Expression> values, int first) {
    for (int i = first; i < values.size(); i++) {
      Expression bits = Helpers.toBits(values.get(i).type()).of(values.get(i));
      graph.add(null, Helpers.SET_VALUE.of(bits, Expression.of(i), CONTEXT));
    }
  }

  private void tryClauses(List<Catch> clauses) {
    for (Catch clause : clauses) {
      var matched = new Block();
      var next = new Block();
      List<Expression> values = new ArrayList<>();
      if (clause.opcode() == CatchOpCode.CATCH || clause.opcode() == CatchOpCode.CATCH_REF) {
        List<Expression> tags = List.of(Helpers.THROWN_TAG.of(CONTEXT), symbols.tag(clause.tag()));
        graph.end(Exit.branch(new Compare(Opcodes.IFEQ, false, tags), matched, next));
        module.payloadOf(clause.tag()).forEach(type -> values.add(value(values.size(), type)));
      }
      if (clause.opcode() == CatchOpCode.CATCH_REF
          || clause.opcode() == CatchOpCode.CATCH_ALL_REF) {
        values.add(Helpers.CAPTURE_EXCEPTION.of(CONTEXT));
      }
      graph.start(matched);
      jump(scope(clause.label()), values);
      graph.start(next);
    }
    graph.end(Exit.raise(Helpers.RETHROW.of(CONTEXT)));
  }

  private void switchOn(Expression index, List<Block> targets) {
    while (targets.size() > MAX_SWITCH_ENTRIES + 1) {
      index = stack.evaluate(index);
      var rest = new Block();
      List<Block> first = new ArrayList<>(targets.subList(0, MAX_SWITCH_ENTRIES));
      first.add(rest);
      graph.end(new Exit(Exit.Kind.SWITCH, index, first));
      graph.start(rest);
      index = Operator.opcode(INT_TYPE, Opcodes.ISUB).of(index, Expression.of(MAX_SWITCH_ENTRIES));
      targets = targets.subList(MAX_SWITCH_ENTRIES, targets.size());
    }
    graph.end(new Exit(Exit.Kind.SWITCH, index, targets));
  }

  private Scope open(BlockType type, List<Type> carried) {
    stack.settle();
    var scope =
        new Scope(
            stack.height() - type.parameters().size(),
            type.results().size(),
            carried.stream().map(graph::newVariable).toList(),
            graph.handler);
    scopes.add(scope);
    return scope;
  }

  /** Falls out of a scope's current arm, and drops what that arm left on the stack. */
  private void leave(Scope scope) {
    if (graph.isReachable()) {
      jump(scope, stack.pop(scope.resultCount));
    }
    stack.truncate(scope.height);
  }

  private void jump(Scope scope, List<Expression> values) {
    for (int i = 0; i < values.size(); i++) {
      graph.add(scope.carriers.get(i), values.get(i));
    }
    scope.isTargeted = true;
    graph.end(Exit.jump(scope.target));
  }

  private Scope scope(int depth) {
    return scopes.get(scopes.size() - 1 - depth);
  }

  private BlockType typeOf(Instruction instruction) {
    long type = instruction.operand(0);
    if (type == EMPTY_BLOCK_TYPE) {
      return new BlockType(List.of(), List.of());
    }
    if (ValType.isValid(type)) {
      return new BlockType(List.of(), Signatures.jvmTypes(ValType.builder().fromId(type).build()));
    }
    Signature signature = module.signatures().get(module.signatureOfType((int) type));
    return new BlockType(
        Signatures.jvmTypes(signature.parameters()), Signatures.jvmTypes(signature.results()));
  }
}
