package dev.cloche;

import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Running;
import dev.cloche.internal.session.Owner;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The door that every job passes: ownership, ceilings and rules, with a record of each refusal. */
final class Admission {
  final Engine engine;
  private final List<Rule> rules;
  private final Consumer<AuditRecord> audit;

  Admission(Engine engine, List<Rule> rules, Consumer<AuditRecord> audit) {
    this.engine = engine;
    this.rules = rules;
    this.audit = audit;
  }

  /** Hands {@code start} a copy of the job that has passed, which it may change. */
  <T> T admit(JobSpec spec, @Nullable Owner owner, Function<JobSpec, T> start) {
    JobSpec owned = spec;
    try {
      owned = owner == null ? spec : owner.adopt(spec);
      return start.apply(checked(owned));
    } catch (RuntimeException refusal) {
      audit.accept(new AuditRecord(owned, refusal));
      throw refusal;
    }
  }

  JobSpec checked(JobSpec spec) {
    JobSpec copy = spec.copy();
    copy.asksForFuel = spec.limits.fuel() != Long.MAX_VALUE;
    copy.limits = spec.limits.within(engine.quotasOf(spec.tenant).ceilings());
    for (Rule rule : rules) {
      Optional<String> objection = rule.objection(new Job(spec));
      if (objection.isPresent()) {
        throw new InvalidJobException("code", objection.get());
      }
    }
    return copy;
  }

  Result await(Running call) {
    return new Result(engine.await(call));
  }
}
