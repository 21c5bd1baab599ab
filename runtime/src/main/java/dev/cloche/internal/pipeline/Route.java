package dev.cloche.internal.pipeline;

import dev.cloche.InvalidJobException;
import dev.cloche.Tier;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Program;

/** Decides where a call runs. */
public final class Route {
  private final ExecutionTier isolates;
  private final ExecutionTier containers;

  public Route(ExecutionTier isolates, ExecutionTier containers) {
    this.isolates = isolates;
    this.containers = containers;
  }

  ExecutionTier tierFor(Call call) {
    return switch (choose(call.request())) {
      case ISOLATE -> isolates;
      case CONTAINER -> containers;
    };
  }

  private static Tier choose(Request request) {
    JobSpec job = request.job();
    if (request.mode() == Program.Mode.CHECK) {
      if (job.source().isShell()) {
        throw new InvalidJobException(
            "language", "shell scripts cannot be checked without being run");
      }
      return Tier.ISOLATE;
    }
    boolean needsContainer =
        !job.placement().needs().isEmpty()
            || job.placement().image() != null
            || job.source().isShell();
    Parent parent = request.parent();
    if (parent == null) {
      return needsContainer ? Tier.CONTAINER : Tier.ISOLATE;
    }
    if (needsContainer && parent.tier() == Tier.ISOLATE) {
      throw new InvalidJobException(
          "needs", "a " + parent.kind() + " runs only in isolates; use a workspace");
    }
    return parent.tier();
  }
}
