package dev.cloche;

import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@linkplain PreparedProgram#batch batch} made of one row. Immutable. */
public final class RowResult {
  private final long index;
  private final Outcome outcome;
  private final Mapping mapping;

  RowResult(long index, Outcome outcome, Mapping mapping) {
    this.mapping = mapping;
    this.index = index;
    this.outcome = outcome;
  }

  /** Returns the row's position, counted from 0. */
  public long index() {
    return index;
  }

  /** Returns whether the function returned. */
  public boolean isOk() {
    return outcome.error() == null;
  }

  /** Returns what went wrong, which is empty exactly when the row is ok. */
  public Optional<GuestError> error() {
    return Optional.ofNullable(outcome.error());
  }

  /**
   * As {@link Result#value()}.
   *
   * @throws IllegalStateException unless the row is ok
   */
  public @Nullable Object value() {
    return okValue().toJava();
  }

  /** As {@link #value()}, as a type that Jackson can make. */
  @SuppressWarnings("unchecked") // Class.cast would refuse int.class.
  public <T> @Nullable T value(Class<T> type) {
    return (T) mapping.convert(value(), type);
  }

  /** Returns the row as a JSON object with {@code value} and {@code error}. */
  public String toJson() {
    return ResultJson.ofRow(outcome);
  }

  @Override
  public String toString() {
    return "Row[" + index + error().map(error -> ", " + error).orElse("") + "]";
  }

  private Value okValue() {
    if (!isOk()) {
      throw new IllegalStateException("row " + index + " failed: " + outcome.error());
    }
    return outcome.value();
  }
}
