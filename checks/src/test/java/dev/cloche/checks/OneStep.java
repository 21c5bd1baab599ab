package dev.cloche.checks;

import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Step;
import java.util.function.Function;

/** A guest that is Java code, and returns a value at once. */
public record OneStep(Function<Program, Object> work) implements Guest {
  @Override
  public Step start(Program program) {
    return new Step.Finished(Outcome.ok(Value.of(work.apply(program), Long.MAX_VALUE)));
  }

  @Override
  public Step resume() {
    throw new IllegalStateException("it never waits");
  }
}
