package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.Displays;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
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

  /** Returns an ok result with this value and no output, for an application's own tests. */
  public static Result of(@Nullable Object value) {
    return builder().value(value).build();
  }

  /** Starts to make a result that no call produced, for an application's own tests. */
  public static Builder builder() {
    return new Builder();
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
    return (T) report.mapping().convert(value(), type);
  }

  /** As {@link #value(Class)}, for a generic type. */
  @SuppressWarnings("unchecked") // Jackson makes the type that it is given.
  public <T> @Nullable T value(TypeReference<T> type) {
    return (T) report.mapping().convert(value(), type.getType());
  }

  /**
   * As {@link #value(Class)}, but a field that is missing, null or of another kind is an error, and
   * so is a null element. Only a field that is an {@link Optional} or {@code @Nullable} may be left
   * out. Fields that the type lacks are treated as by {@link #value(Class)}.
   *
   * @throws GuestException unless the call is ok
   * @throws IllegalArgumentException if the value does not fit, with the path to the place
   */
  @SuppressWarnings("unchecked") // Class.cast would refuse int.class.
  public <T> T strictValue(Class<T> type) {
    return (T) report.mapping().convertStrictly(value(), type);
  }

  /** As {@link #strictValue(Class)}, for a generic type. */
  @SuppressWarnings("unchecked") // Jackson makes the type that it is given.
  public <T> T strictValue(TypeReference<T> type) {
    return (T) report.mapping().convertStrictly(value(), type.getType());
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

  /**
   * Returns what the program displayed, such as charts and tables, in order and however the call
   * ended.
   */
  public List<Display> outputs() {
    return report.outputs().stream().map(Display::new).toList();
  }

  /** Returns the exit code: 0 if ok, and empty unless the guest ended by itself. */
  public OptionalInt exitCode() {
    Integer code = report.outcome().exitCode();
    return code == null ? OptionalInt.empty() : OptionalInt.of(code);
  }

  /** Returns what went wrong, which is empty exactly when the call is ok or suspended. */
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

  /**
   * Returns what a {@linkplain Status#SUSPENDED suspended} program waits for, in the order that it
   * asked.
   */
  public List<Pending> pending() {
    if (status() != Status.SUSPENDED
        || !(report.outcome().value().toJava() instanceof List<?> calls)) {
      return List.of();
    }
    return calls.stream()
        .map(call -> (Map<?, ?>) call)
        .map(
            call ->
                new Pending(
                    String.valueOf(call.get("id")),
                    String.valueOf(call.get("name")),
                    requireNonNull(call.get("arguments"))))
        .toList();
  }

  /** Returns what the call used. */
  public Usage usage() {
    return report.usage();
  }

  /** Returns the whole result as the JSON object that the command line and the server give. */
  public String toJson() {
    return ResultJson.of(report).join();
  }

  /**
   * Returns what {@link #toJson} does in UTF-8, made as it is read, so that it takes little memory.
   */
  public InputStream openJson() {
    return ResultJson.of(report).open();
  }

  /** Returns about how much of the heap it takes, in bytes. See {@link Sandbox#holdMemory}. */
  public long heapBytes() {
    return report.heapBytes();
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

  /** The parts of a {@link Result}. By default it is ok, null, and has nothing else. */
  public static final class Builder {
    private String id = CallIds.next();
    private Tier tier = Tier.ISOLATE;
    private Outcome outcome = Outcome.ok(Value.NULL);
    private String stdout = "";
    private String stderr = "";
    private final Map<String, byte @Nullable []> files = new TreeMap<>();
    private final List<Value> outputs = new ArrayList<>();
    private List<HostCall> calls = List.of();
    private @Nullable Usage usage;

    private Builder() {}

    /**
     * Makes it ok, with a copy of a value as it would come from a guest.
     *
     * @throws IllegalArgumentException if the value is not data
     */
    public Builder value(@Nullable Object value) {
      try {
        outcome = Outcome.ok(Value.of(value, Long.MAX_VALUE));
      } catch (ValueException e) {
        throw new IllegalArgumentException("the value " + e.getMessage(), e);
      }
      return this;
    }

    /** Makes it a program's uncaught error, with exit code 1. */
    public Builder error(GuestError error) {
      outcome = Outcome.failed(requireNonNull(error, "error"));
      return this;
    }

    /** Makes it a program's own exit, which is ok if the code is 0. */
    public Builder exit(int code) {
      outcome = Outcome.exited(code);
      return this;
    }

    /**
     * Makes it a call that something else ended, such as a limit. It has no exit code.
     *
     * @throws IllegalArgumentException if the status is {@link Status#OK} or {@link
     *     Status#SUSPENDED}
     */
    public Builder stopped(Status status, GuestError error) {
      if (requireNonNull(status, "status") == Status.OK || status == Status.SUSPENDED) {
        throw new IllegalArgumentException("a result with an error cannot be " + status);
      }
      outcome = Outcome.stopped(status, requireNonNull(error, "error"));
      return this;
    }

    /** Adds a file that the job made or, with null, deleted. */
    public Builder file(String path, byte @Nullable [] contents) {
      files.put(path, contents == null ? null : contents.clone());
      return this;
    }

    /**
     * Adds something that the job displayed, by media type.
     *
     * @throws IllegalArgumentException if a key is no media type, or a form is not data
     */
    public Builder output(Map<String, ?> forms) {
      try {
        outputs.add(Displays.checked(Value.of(forms, Long.MAX_VALUE)));
      } catch (ValueException e) {
        throw new IllegalArgumentException("the output " + e.getMessage(), e);
      }
      return this;
    }

    /** Sets the host calls. */
    public Builder calls(List<HostCall> calls) {
      this.calls = List.copyOf(calls);
      return this;
    }

    /** Sets standard output. */
    public Builder stdout(String stdout) {
      this.stdout = requireNonNull(stdout, "stdout");
      return this;
    }

    /** Sets standard error. */
    public Builder stderr(String stderr) {
      this.stderr = requireNonNull(stderr, "stderr");
      return this;
    }

    /** Sets the id. The default is a new one. */
    public Builder id(String id) {
      this.id = requireNonNull(id, "id");
      return this;
    }

    /** Sets where it ran. The default is an isolate. */
    public Builder tier(Tier tier) {
      this.tier = requireNonNull(tier, "tier");
      return this;
    }

    /** Sets what it used. The default is nothing but its host calls. */
    public Builder usage(Usage usage) {
      this.usage = requireNonNull(usage, "usage");
      return this;
    }

    /** Returns the result. */
    public Result build() {
      Usage used =
          usage != null ? usage : new Usage(Duration.ZERO, Duration.ZERO, 0, 0, calls.size());
      return new Result(
          new Report(
              id,
              tier,
              outcome,
              stdout,
              stderr,
              List.copyOf(outputs),
              new TreeMap<>(files),
              calls,
              used,
              Mapping.DEFAULT));
    }
  }
}
