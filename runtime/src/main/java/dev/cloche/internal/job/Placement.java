package dev.cloche.internal.job;

import dev.cloche.Need;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a job says about where it runs. */
public record Placement(Set<Need> needs, @Nullable ImageChoice image, boolean mayFallBack) {
  static final Placement ANYWHERE = new Placement(Set.of(), null, true);

  /**
   * One of the operator's container images.
   *
   * @param field which of the setting's two names chose it, for an error to use the same
   */
  public record ImageChoice(String name, String field) {}

  public Placement withNeeds(Set<Need> needs) {
    return new Placement(needs, image, mayFallBack);
  }

  public Placement withImage(String name, String field) {
    return new Placement(needs, new ImageChoice(name, field), mayFallBack);
  }

  public Placement withFallback(boolean mayFallBack) {
    return new Placement(needs, image, mayFallBack);
  }
}
