package dev.cloche;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.session.SessionState;
import dev.cloche.internal.session.Sessions;
import dev.cloche.spi.call.Program;
import java.time.Duration;

/**
 * State that lasts from call to call, as in a notebook: variables, functions, imports and files.
 *
 * <pre>{@code
 * try (Session session = sandbox.session("python").tenant("acme").open()) {
 *   session.run("total = 40");
 *   int answer = session.run("total + 2").value(Integer.class);
 * }
 * }</pre>
 *
 * <p>An ordinary error keeps what the call did before it. A call that ends in any other way (a
 * limit, a trap, an exit, cancellation or overload) is rolled back, files included; what its host
 * calls did outside remains. Each call has the bindings and limits of its own job.
 *
 * <p>A session is thread-safe, and runs one call at a time. Between calls it holds only memory.
 */
public final class Session implements AutoCloseable {
  private final Pipeline pipeline;
  private final Sessions sessions;
  private final SessionState state;

  Session(Pipeline pipeline, Sessions sessions, SessionState state) {
    this.pipeline = pipeline;
    this.sessions = sessions;
    this.state = state;
  }

  /** Returns its id, which is opaque and unguessable. */
  public String id() {
    return state.id();
  }

  /** Returns the name of its language. */
  public String language() {
    return state.language();
  }

  /** As {@link #run(Job)}, for code with every default. */
  public Result run(String code) {
    return run(Job.of(language(), code));
  }

  /**
   * Runs a job as the session's tenant and user, and otherwise as {@link Sandbox#run} does.
   * JavaScript and TypeScript jobs can share a session.
   *
   * @throws InvalidJobException if the job names another language, tenant or user
   * @throws SessionBusyException if the session is running a call
   * @throws EndedException if the session has ended; the message says why
   */
  public Result run(Job job) {
    return new Result(pipeline.run(request(job, Request.Caller.WAITING)));
  }

  /** As {@link #run(Job)}, without waiting. */
  public Submission submit(Job job) {
    return Submission.owning(pipeline.start(request(job, Request.Caller.SUBMITTING)));
  }

  /**
   * Returns an independent copy, with the same owner and a lifetime that starts now. A call that is
   * running is not part of it.
   *
   * @throws SandboxFullException if there is no room for another session
   */
  @CheckReturnValue
  public Session fork() {
    return new Session(pipeline, sessions, sessions.fork(state));
  }

  /** Returns whether it has been neither closed nor ended by time. */
  public boolean isOpen() {
    return state.isOpen();
  }

  /** Drops the state, and cancels any call. */
  @Override
  public void close() {
    state.close();
  }

  private Request request(Job job, Request.Caller caller) {
    return Request.in(state, Program.Mode.CELL, job.spec, caller);
  }

  /** The settings of a {@link Session}. */
  public static final class Builder {
    private final Pipeline pipeline;
    private final Sessions sessions;
    private Job owner;
    private Lifetime lifetime = Lifetime.DEFAULT;

    Builder(Pipeline pipeline, Sessions sessions, String language) {
      this.pipeline = pipeline;
      this.sessions = sessions;
      owner = Job.of(language, "");
    }

    /** Sets the tenant. The default is {@code "default"}. */
    public Builder tenant(String tenant) {
      owner = owner.tenant(tenant);
      return this;
    }

    /** Names the tenant's end user. There is none by default. */
    public Builder user(String user) {
      owner = owner.user(user);
      return this;
    }

    /** Ends the session once it has had no call for so long. The default is 10 minutes. */
    public Builder idleTimeout(Duration timeout) {
      lifetime = new Lifetime(timeout, lifetime.max());
      return this;
    }

    /** Ends the session so long after it opens, even in a call. The default is 10 minutes. */
    public Builder maxLifetime(Duration max) {
      lifetime = new Lifetime(lifetime.idle(), max);
      return this;
    }

    /**
     * Returns a new session.
     *
     * @throws InvalidJobException if the language has no sessions
     * @throws SandboxFullException if there is no room for another
     */
    public Session open() {
      return new Session(
          pipeline, sessions, sessions.open(owner.language(), owner.spec.owner(), lifetime));
    }
  }
}
