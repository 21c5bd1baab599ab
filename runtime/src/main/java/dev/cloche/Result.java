package dev.cloche;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.value.ObjectMapping;
import dev.cloche.internal.value.ResultJson;
import dev.cloche.spi.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a call ended, with all that it produced. Immutable. */
public final class Result {
  private final Report report;

  Result(Report report) {
    this.report = report;
  }

  /** Returns the call's id, which is opaque and unguessable. */
  public String id() {
    return report.id();
  }

  /** Returns how the call ended. */
  public Status status() {
    return report.outcome().status();
  }

  /** Returns where the call ran. */
  public Tier tier() {
    return report.tier();
  }

  /** Returns whether the status is {@link Status#OK}. */
  public boolean isOk() {
    return status() == Status.OK;
  }

  /**
   * Returns a new copy of the program's value, made of {@link Map}, {@link List}, {@link String},
   * {@link Boolean}, {@code byte[]}, null and numbers. An integer is the smallest of {@link
   * Integer}, {@link Long} and {@link java.math.BigInteger} that holds it; any other number is a
   * {@link Double}, or a {@link java.math.BigDecimal} if it was a decimal in the guest.
   *
   * @throws GuestException unless the call is ok
   */
  public @Nullable Object value() {
    return okValue().toJava();
  }

  /**
   * Returns the program's value as a type that Jackson can make.
   *
   * @throws GuestException unless the call is ok
   * @throws IllegalArgumentException if the value does not fit the type
   */
  @SuppressWarnings("unchecked") // Class.cast would refuse int.class.
  public <T> @Nullable T value(Class<T> type) {
    return (T) ObjectMapping.convert(value(), type);
  }

  /** As {@link #value(Class)}, for a generic type. */
  @SuppressWarnings("unchecked") // Jackson makes the type that it is given.
  public <T> @Nullable T value(TypeReference<T> type) {
    return (T) ObjectMapping.convert(value(), type.getType());
  }

  /**
   * Returns the program's value as JSON, in which bytes are {@code {"$bytes": base64}}.
   *
   * @throws GuestException unless the call is ok
   */
  public String valueJson() {
    return okValue().json();
  }

  /** Returns all of standard output, however the call ended. Invalid UTF-8 becomes U+FFFD. */
  public String stdout() {
    return report.stdout();
  }

  /** Returns all of standard error, however the call ended. Invalid UTF-8 becomes U+FFFD. */
  public String stderr() {
    return report.stderr();
  }

  /** Returns the exit code: 0 if ok, and empty unless the guest ended by itself. */
  public OptionalInt exitCode() {
    Integer code = report.outcome().exitCode();
    return code == null ? OptionalInt.empty() : OptionalInt.of(code);
  }

  /** Returns what went wrong, which is empty exactly when the call is ok. */
  public Optional<GuestError> error() {
    return Optional.ofNullable(report.outcome().error());
  }

  /**
   * Returns a new copy of the files that the job made or changed in its working directory, however
   * the call ended, by relative path. A deleted file maps to null.
   */
  public Map<String, byte @Nullable []> files() {
    Map<String, byte @Nullable []> copy = new TreeMap<>(report.files());
    copy.replaceAll((path, bytes) -> bytes == null ? null : bytes.clone());
    return copy;
  }

  /**
   * Returns each host call, in the order made and however the job ended, to tell what a retry would
   * repeat.
   */
  public List<HostCall> calls() {
    return report.calls();
  }

  /** Returns what the call used. */
  public Usage usage() {
    return report.usage();
  }

  /** Returns the whole result as the JSON object that the command line and the server give. */
  public String toJson() {
    return ResultJson.of(report);
  }

  @Override
  public String toString() {
    return "Result[" + status() + error().map(error -> ", " + error).orElse("") + "]";
  }

  private Value okValue() {
    if (!isOk()) {
      throw new GuestException(this);
    }
    return report.outcome().value();
  }
}
