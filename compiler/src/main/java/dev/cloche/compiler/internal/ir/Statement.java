package dev.cloche.compiler.internal.ir;

import org.jspecify.annotations.Nullable;

/** Evaluates {@code value}, and assigns it to {@code target} if there is one. */
public record Statement(@Nullable Variable target, Expression value) {
  /** Its weight, with room for writing the target to a frame. */
  public int weight() {
    return value.weight() + (target == null ? 0 : 3);
  }
}
