package dev.cloche.internal.registry;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.job.Owner;

/**
 * A part of what one owner keeps, in the order of ids.
 *
 * @param after the last id of the page before, or empty for the first
 */
public record Page(Owner owner, String after, int limit) {
  private static final int MAX_LIMIT = 1000;

  /** Checks the limit, and that the id could be one. */
  public Page {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new InvalidJobException("limit", "must be from 1 to " + MAX_LIMIT);
    }
    if (!after.matches("[a-z0-9-]{0,64}")) {
      throw new InvalidJobException("cursor", "must come from an earlier page");
    }
  }
}
