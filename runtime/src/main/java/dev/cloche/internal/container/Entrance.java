package dev.cloche.internal.container;

import dev.cloche.InvalidJobException;
import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Loan;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Placement;
import dev.cloche.spi.container.Manner;

/** A workspace, as a call that runs there in some manner sees it. */
public record Entrance(WorkspaceLease workspace, Manner manner) implements Parent, Loan {
  @Override
  public String id() {
    return workspace.id();
  }

  @Override
  public String kind() {
    return workspace.kind();
  }

  @Override
  public Tier tier() {
    return Tier.CONTAINER;
  }

  @Override
  public String action() {
    return manner.kind().action();
  }

  @Override
  public JobSpec adopt(JobSpec job) {
    return job.with(job.identity().adoptedBy(workspace.owner()));
  }

  /** A background process does not keep the workspace from being idle. */
  @Override
  public Loan lend(Call call) {
    Placement.ImageChoice choice = call.job().placement().image();
    if (choice != null && !choice.name().equals(workspace.image)) {
      throw new InvalidJobException(
          choice.field(), "must be the workspace's, which is " + workspace.image);
    }
    if (!manner.kind().isBackground()) {
      workspace.beginUse();
    }
    return this;
  }

  @Override
  public void giveBack() {
    if (!manner.kind().isBackground()) {
      workspace.endUse();
    }
  }
}
