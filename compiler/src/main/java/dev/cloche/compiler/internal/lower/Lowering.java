package dev.cloche.compiler.internal.lower;

import static dev.cloche.compiler.internal.ir.Expression.Context.CONTEXT;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Apply;
import dev.cloche.compiler.internal.ir.Expression.Constant;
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
import dev.cloche.compiler.internal.load.StackArea;
import dev.cloche.spi.wasm.Layout.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Type;

/** The first pass: turns one function's instructions into a {@link FlowGraph}. */
public final class Lowering {
  private final ModuleIndex module;
  private final Symbols symbols;
  private final InstructionTable instructions;
  private final GraphBuilder graph = new GraphBuilder();
  private final List<Variable> locals = new ArrayList<>();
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
    Signatures.jvmTypes(signature.parameters())
        .forEach(type -> locals.add(graph.newVariable(type)));
    stackBytes = graph.newVariable(INT_TYPE);
    body.localTypes().forEach(type -> locals.add(graph.newVariable(Signatures.jvmType(type))));
    graph.start(new Block());
    stack = new OperandStack(graph);
    control = new ControlFlow(module, graph, stack, Signatures.jvmTypes(signature.results()));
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

  private void lower(Instruction instruction) {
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
      case DROP -> drop(stack.pop());
      case LOCAL_GET -> stack.push(new Read(locals.get(immediate)));
      case LOCAL_SET -> stack.execute(locals.get(immediate), stack.pop());
      case LOCAL_TEE -> {
        stack.execute(locals.get(immediate), stack.pop());
        stack.push(new Read(locals.get(immediate)));
      }
      case GLOBAL_GET -> stack.push(getGlobal(immediate));
      case GLOBAL_SET -> produce(setGlobal(immediate, stack.pop()));
      case REF_FUNC -> stack.push(Expression.of(module.references().of(immediate)));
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

  private Expression getGlobal(int index) {
    ModuleIndex.Global global = module.global(index);
    if (!global.mutable()) {
      return new Constant(global.type(), global.initial());
    }
    if (stackAreaOf(index).isPresent()) {
      return Helpers.GET_STACK_POINTER.of(CONTEXT);
    }
    return Helpers.fromBits(global.type()).of(Helpers.GET_GLOBAL.of(Expression.of(index), CONTEXT));
  }

  private Expression setGlobal(int index, Expression value) {

    return stackAreaOf(index)
        .map(
            area ->
                Helpers.SET_STACK_POINTER.of(
                    value, Expression.of(area.low()), Expression.of(area.high()), CONTEXT))
        .orElseGet(
            () ->
                Helpers.SET_GLOBAL.of(
                    Helpers.toBits(value.type()).of(value), Expression.of(index), CONTEXT));
  }

  private Optional<StackArea> stackAreaOf(int global) {
    return module.stackArea().filter(area -> area.global() == global);
  }
}
