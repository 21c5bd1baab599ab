package dev.cloche.compiler.internal.lower;

import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Exit;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Statement;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.load.ModuleLimit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Collects a function's variables and blocks as lowering makes them. */
final class GraphBuilder {
  /** Longer runs of code are cut, so that the splitter always has somewhere to split. */
  private static final int MAX_BLOCK_WEIGHT = 250;

  final List<Variable> variables = new ArrayList<>();
  final List<Block> blocks = new ArrayList<>();

  /** The handler of the blocks that are started from now on. */
  @Nullable Block handler;

  private @Nullable Block current;
  private int currentWeight;
  private int statementCount;

  Variable newVariable(Type type) {
    var variable = new Variable(variables.size(), type);
    variables.add(variable);
    ModuleLimit.STATEMENTS.check(++statementCount);
    return variable;
  }

  /** Whether control can reach this point. */
  boolean isReachable() {
    return current != null;
  }

  /** Places a block next, falling into it from the open one, if there is one. */
  void start(Block block) {
    if (current != null) {
      end(Exit.jump(block));
    }
    block.index = blocks.size();
    block.handler = handler;
    blocks.add(block);
    current = block;
    currentWeight = 0;
  }

  void add(@Nullable Variable target, Expression value) {
    ModuleLimit.STATEMENTS.check(++statementCount);
    if (currentWeight > MAX_BLOCK_WEIGHT) {
      start(new Block());
    }
    var statement = new Statement(target, value);
    requireNonNull(current).statements.add(statement);
    currentWeight += statement.weight();
  }

  void end(Exit exit) {
    requireNonNull(current).exit = exit;
    current = null;
  }
}
