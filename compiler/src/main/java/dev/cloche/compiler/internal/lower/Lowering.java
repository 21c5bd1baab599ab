package dev.cloche.compiler.internal.lower;

import static dev.cloche.compiler.internal.ir.Expression.Context.CONTEXT;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Apply;
import dev.cloche.compiler.internal.ir.Expression.Read;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Operator;
import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.Signatures;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Type;

/** The first pass: turns one function's instructions into a {@link FlowGraph}. */
public final class Lowering {
  private final ModuleIndex module;
  private final Symbols symbols;
  private final InstructionTable instructions;
  private final GraphBuilder graph = new GraphBuilder();

  /** One variable for each local, or two for a vector. */
  private final List<List<Variable>> locals = new ArrayList<>();

  private final Variable stackBytes;
  private final OperandStack stack;
  private final ControlFlow control;

  /** How many blocks have opened in unreachable code, which is skipped. */
  private int skippedBlocks;

  private Lowering(
      ModuleIndex module,
      Symbols symbols,
      InstructionTable instructions,
      Signature signature,
      FunctionBody body) {
    this.instructions = instructions;
    this.module = module;
    this.symbols = symbols;
    Signatures.eachValue(signature.parameters())
        .forEach(letters -> addLocal(Signatures.jvmTypes(letters)));
    stackBytes = graph.newVariable(INT_TYPE);
    body.localTypes().forEach(type -> addLocal(Signatures.jvmTypes(type)));
    graph.start(new Block());
    stack = new OperandStack(graph);
    control =
        new ControlFlow(module, symbols, graph, stack, Signatures.jvmTypes(signature.results()));
  }

  /** Lowers a function that is not an import. */
  public static FlowGraph lower(
      ModuleIndex module, Symbols symbols, int function, boolean isInterpreter) {
    Signature signature = module.typeOfFunction(function);
    FunctionBody body = module.bodyOf(function);
    var lowering =
        new Lowering(
            module,
            symbols,
            isInterpreter ? InstructionTable.INTERPRETER : InstructionTable.EXACT,
            signature,
            body);
    for (Instruction instruction : body.instructions()) {
      if (!lowering.skips(instruction.opcode())) {
        lowering.lower(instruction);
      }
    }
    return new FlowGraph(
        lowering.graph.blocks,
        lowering.graph.variables,
        signature.parameters().length() + 1,
        Signatures.returnType(signature));
  }

  private void addLocal(List<Type> parts) {
    locals.add(parts.stream().map(graph::newVariable).toList());
  }

  private void lower(Instruction instruction) {
    if (VectorLowering.handles(instruction.opcode())) {
      new VectorLowering(instruction, stack, instructions).lower();
      return;
    }
    int immediate = instruction.operandCount() == 0 ? 0 : (int) instruction.operand(0);
    switch (instruction.opcode()) {
      case NOP -> {}
      case BLOCK -> control.block(instruction);
      case LOOP -> control.loop(instruction);
      case IF -> control.ifThen(instruction);
      case ELSE -> control.otherwise();
      case TRY_TABLE -> control.tryTable(instruction);
      case END -> control.end();
      case BR -> control.branch(immediate);
      case BR_IF -> control.branchIf(immediate);
      case BR_TABLE -> control.branchTable(instruction.operands());
      case RETURN -> control.returnResults();
      case UNREACHABLE -> control.raise(Helpers.UNREACHABLE.of());
      case THROW -> control.throwTag(immediate);
      case THROW_REF -> control.raise(Helpers.THROW_REF.of(stack.pop(), CONTEXT));
      case CALL -> call(immediate);
      case CALL_INDIRECT -> callIndirect(immediate, (int) instruction.operand(1));
      case RETURN_CALL -> control.tailCall(() -> call(immediate));
      case RETURN_CALL_INDIRECT ->
          control.tailCall(() -> callIndirect(immediate, (int) instruction.operand(1)));
      case DROP -> stack.pop(partsOfOperand(instruction)).forEach(this::drop);
      case SELECT, SELECT_T -> select(partsOfOperand(instruction));
      case LOCAL_GET -> getLocal(immediate);
      case LOCAL_SET -> setLocal(immediate);
      case LOCAL_TEE -> {
        setLocal(immediate);
        getLocal(immediate);
      }
      case GLOBAL_GET ->
          module.partsOfGlobal(immediate).forEach(part -> stack.push(symbols.get(part)));
      case GLOBAL_SET ->
          popInto(module.partsOfGlobal(immediate), part -> produce(symbols.set(part, stack.pop())));
      case REF_FUNC -> stack.push(symbols.reference(immediate));
      default -> {
        InstructionTable.Rule rule = instructions.ruleFor(instruction.opcode());
        produce(rule.build().apply(instruction, stack.pop(rule.arity())));
      }
    }
  }

  private boolean skips(OpCode opcode) {
    if (graph.isReachable()) {
      return false;
    }
    if (skippedBlocks == 0 && (opcode == OpCode.END || opcode == OpCode.ELSE)) {
      return false;
    }
    switch (opcode) {
      case BLOCK, LOOP, IF, TRY_TABLE -> skippedBlocks++;
      case END -> skippedBlocks--;
      default -> {}
    }
    return true;
  }

  private void produce(Expression expression) {
    if (expression.type().equals(VOID_TYPE)) {
      stack.execute(null, expression);
    } else {
      stack.push(expression);
    }
  }

  private void drop(Expression value) {
    if (value.has(Effect.ORDERED)) {
      stack.execute(null, value);
    }
  }

  private void call(int function) {
    Signature signature = module.typeOfFunction(function);
    invoke(
        symbols.function(function),
        signature,
        new ArrayList<>(stack.pop(signature.parameters().length())));
  }

  private void callIndirect(int type, int table) {
    int signatureIndex = module.signatureOfType(type);
    Signature signature = module.signatures().get(signatureIndex);
    stack.push(Helpers.CALLEE.of(stack.pop(), Expression.of(table), CONTEXT));
    invoke(
        symbols.dispatcher(signatureIndex),
        signature,
        new ArrayList<>(stack.pop(signature.parameters().length() + 1)));
  }

  private void invoke(StaticMethod method, Signature signature, List<Expression> arguments) {
    arguments.add(new Read(stackBytes));
    arguments.add(CONTEXT);
    produce(new Apply(Operator.call(method), arguments));
    List<Type> results = Signatures.jvmTypes(signature.results());
    for (int i = 1; i < results.size(); i++) {
      stack.push(ControlFlow.value(i, results.get(i)));
    }
  }

  private void getLocal(int index) {
    locals.get(index).forEach(part -> stack.push(new Read(part)));
  }

  private void setLocal(int index) {
    popInto(locals.get(index), part -> stack.execute(part, stack.pop()));
  }

  private void select(int parts) {
    if (parts == 1) {
      stack.push(new Expression.Select(stack.pop(3)));
      return;
    }
    List<Expression> operands = stack.peekSettled(5);
    stack.truncate(stack.height() - operands.size());
    for (int half = 0; half < parts; half++) {
      stack.push(
          new Expression.Select(
              List.of(operands.get(half), operands.get(parts + half), operands.get(4))));
    }
  }

  private static <T> void popInto(List<T> parts, Consumer<T> store) {
    for (int i = parts.size() - 1; i >= 0; i--) {
      store.accept(parts.get(i));
    }
  }

  /** The validator notes a vector's type on the instructions that do not name one. */
  private static int partsOfOperand(Instruction instruction) {
    return (int) instruction.operand(0) == ValType.ID.V128 ? 2 : 1;
  }
}
