package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.call.Batch;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.session.Kept;
import dev.cloche.internal.session.Sessions;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Program;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Code that has been loaded once, so that its functions can be called many times. Each call starts
 * in a fresh isolate from the point where loading ended, and leaves nothing behind.
 *
 * <pre>{@code
 * try (PreparedProgram rules = sandbox.prepare(Job.javascript("const vat = n => n * 1.2"))) {
 *   double gross = rules.call("vat", 100).value(Double.class);
 * }
 * }</pre>
 *
 * <p>A function is one that the code declares at its top level, or exports. Calls have the tenant,
 * user, bindings and limits of the job that was prepared. It is thread-safe.
 */
public final class PreparedProgram implements AutoCloseable {
  private final Pipeline pipeline;
  private final Kept state;
  private final Job template;
  private final String language;

  PreparedProgram(Pipeline pipeline, Kept state, Job template) {
    this(pipeline, state, template, template.language());
  }

  private PreparedProgram(Pipeline pipeline, Kept state, Job template, String language) {
    this.language = language;
    this.pipeline = pipeline;
    this.state = state;
    this.template = template;
  }

  /** Returns its id, which is opaque and unguessable. */
  public String id() {
    return state.id();
  }

  /**
   * Returns the same program, for calls with other settings, such as {@code job -> job.user(id)}.
   * The tenant and language must stay. Closing either closes both.
   */
  @CheckReturnValue
  public PreparedProgram with(UnaryOperator<Job> change) {
    return new PreparedProgram(pipeline, state, change.apply(template), language);
  }

  /**
   * Calls a function, and otherwise behaves as {@link Sandbox#run} does.
   *
   * @throws EndedException if the program is closed
   */
  public Result call(String function, @Nullable Object... arguments) {
    return new Result(pipeline.run(request(function, arguments, Request.Caller.WAITING)));
  }

  /** As {@link #call}, without waiting. */
  public Submission submit(String function, @Nullable Object... arguments) {
    return Submission.owning(
        pipeline.start(request(function, arguments, Request.Caller.SUBMITTING)));
  }

  /**
   * Calls a function on each row, in order, in one isolate. Memory does not grow with the number of
   * rows. The stream is read, and {@code results} is called, on the caller's thread.
   *
   * <p>A row that throws has an error of its own, and the next one runs. The limits cover the whole
   * batch, which is one call with one audit record.
   *
   * @return how the batch ended. Unless it is ok, the rows after the last result did not finish
   */
  public Result batch(String function, Stream<?> rows, Consumer<RowResult> results) {
    return run(new Batch(null), function, rows, results);
  }

  /**
   * The same, with a limit on each row's time on a processor. A row that goes past it fails by
   * itself. The later rows then run in a new isolate, without what the earlier ones had changed.
   */
  public Result batch(
      String function, Stream<?> rows, Duration computeOfRow, Consumer<RowResult> results) {
    if (computeOfRow.isNegative() || computeOfRow.isZero()) {
      throw new IllegalArgumentException("computeOfRow must be positive, but is " + computeOfRow);
    }
    return run(new Batch(computeOfRow), function, rows, results);
  }

  private Result run(Batch batch, String function, Stream<?> rows, Consumer<RowResult> results) {
    Iterator<?> source = rows.iterator();
    var index = new AtomicLong();
    Call call = pipeline.start(Request.batch(state, jobCalling(function, List.of()), batch));
    try {
      batch.pump(
          call,
          source,
          outcome ->
              results.accept(
                  new RowResult(index.getAndIncrement(), outcome, call.job().mapping())));
    } finally {
      // This does something only if the application's source or sink has thrown.
      call.stop(Halt.cancelled());
    }
    return new Result(pipeline.await(call));
  }

  /** Returns whether it has been neither closed nor ended by time. */
  public boolean isOpen() {
    return state.isOpen();
  }

  /**
   * Describes it.
   *
   * @throws EndedException if it has ended
   */
  public Summary summary() {
    return state.summary();
  }

  /**
   * Gives it another idle timeout and lifetime, and starts its idle time afresh. The lifetime
   * counts from when it was made.
   *
   * @throws EndedException if it has ended
   */
  public void extend(Duration idleTimeout, Duration maxLifetime) {
    state.extend(new Lifetime(idleTimeout, maxLifetime));
  }

  /** Drops the loaded state. Calls that have started run to their end. */
  @Override
  public void close() {
    state.close();
  }

  private Request request(String function, @Nullable Object[] arguments, Request.Caller caller) {
    return Request.in(
        state, Program.Mode.CALL, jobCalling(function, Arrays.asList(arguments)), caller);
  }

  private JobSpec jobCalling(String function, List<?> arguments) {
    JobSpec job = template.spec;
    if (!job.language().equals(language)) {
      throw new InvalidJobException("tenant", "and language must be those of the prepared program");
    }
    return job.with(job.source().calling(requireNonNull(function, "function")))
        .with(job.inputs().withValue(arguments));
  }

  /** The settings of a {@link PreparedProgram}. By default it lasts until it is closed. */
  public static final class Builder {
    private final Pipeline pipeline;
    private final Sessions sessions;
    private final Job job;
    private final Keeping keeping = new Keeping();

    Builder(Pipeline pipeline, Sessions sessions, Job job) {
      this.pipeline = pipeline;
      this.sessions = sessions;
      this.job = job;
    }

    /** Closes the program once it has had no call for so long. */
    public Builder idleTimeout(Duration timeout) {
      keeping.idleTimeout(timeout);
      return this;
    }

    /** Closes the program so long after it is prepared. */
    public Builder maxLifetime(Duration max) {
      keeping.maxLifetime(max);
      return this;
    }

    /** Attaches up to 4 KiB of data, which its {@link Summary} shows. It is never encrypted. */
    public Builder metadata(Map<String, ?> metadata) {
      keeping.metadata(metadata);
      return this;
    }

    /**
     * Keeps the program in the sandbox's {@linkplain Sandbox.Builder#sessionStore store}, where it
     * outlives the JVM. Its bindings are not stored: give one that was found its own, with {@link
     * PreparedProgram#with}.
     */
    public Builder durable() {
      keeping.isDurable = true;
      return this;
    }

    /** As {@link Sandbox#prepare(Job)}. */
    public PreparedProgram prepare() {
      Kept state =
          sessions.openProgram(
              job.spec,
              keeping.terms(new Lifetime(Lifetime.UNLIMITED, Lifetime.UNLIMITED)),
              keeping.isDurable);
      try {
        Result loaded =
            new Result(
                pipeline.run(
                    Request.in(state, Program.Mode.LOAD, job.spec, Request.Caller.WAITING)));
        if (!loaded.isOk()) {
          throw new GuestException(loaded);
        }
        if (state.state().settled() == null) {
          throw new InvalidJobException(
              "code", "exits as it loads, so its functions cannot be called");
        }
      } catch (RuntimeException | Error e) {
        state.close();
        throw e;
      }
      return new PreparedProgram(pipeline, state, new Job(job.spec.withoutProgram()));
    }
  }
}
