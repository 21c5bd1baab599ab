package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Registry;
import dev.cloche.spi.call.Program;

/** What is behind a {@link dev.cloche.PreparedProgram}. Its calls run on when it is closed. */
public final class ProgramState extends SavedGuest {
  private final JobSpec template;

  ProgramState(Registry registry, HeapBudget budget, JobSpec job, Lifetime lifetime) {
    super(registry, budget, job.owner(), lifetime);
    template = job.withoutProgram();
  }

  /** Whether loading ran to its end, and did not exit. */
  public boolean isLoaded() {
    return state() != null;
  }

  /** The job that was prepared, less what only its top level needed. */
  public JobSpec template() {
    return template;
  }

  @Override
  public String kind() {
    return "prepared program";
  }

  @Override
  public Loan lend(Call call) {
    JobSpec job = call.job();
    if (!job.tenant().equals(template.tenant()) || !job.language().equals(template.language())) {
      throw new InvalidJobException("tenant", "and language must be those of the prepared program");
    }
    refuseScript(job);
    return new Use(call.request().mode() == Program.Mode.LOAD);
  }
}
