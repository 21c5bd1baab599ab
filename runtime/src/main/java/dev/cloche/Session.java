package dev.cloche;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.internal.session.Kept;
import dev.cloche.internal.session.Sessions;
import dev.cloche.internal.storage.JobSettings;
import dev.cloche.spi.call.Program;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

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
 * <p>A session is thread-safe, and runs one call at a time. Between calls it holds only memory or,
 * if it is {@linkplain Builder#durable durable}, nothing. A durable session's methods wait for its
 * store, and throw {@link UnavailableException} if that cannot be reached, or {@link
 * InvalidStateException} if what it holds cannot be opened.
 */
public final class Session implements AutoCloseable {
  private final Pipeline pipeline;
  private final Sessions sessions;
  private final Kept state;

  Session(Pipeline pipeline, Sessions sessions, Kept state) {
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
   * @throws SessionBusyException if the session is running a call, or has a suspended one
   * @throws EndedException if the session has ended; the message says why
   */
  public Result run(Job job) {
    return new Result(pipeline.run(request(job, Request.Caller.WAITING)));
  }

  /** As {@link #run(Job)}, without waiting. */
  public Submission submit(Job job) {
    return Submission.owning(pipeline.start(request(job, Request.Caller.SUBMITTING)));
  }

  /** Returns what its suspended call waits for. It is empty if there is no such call. */
  public List<Pending> pending() {
    return state.state().pending().stream().map(PendingCall::toPublic).toList();
  }

  /**
   * As {@link #resume(List, UnaryOperator)}, with no bindings but those that the caller answers.
   */
  public Result resume(List<Answer> answers) {
    return resume(answers, job -> job);
  }

  /**
   * Goes on with the suspended call. It is suspended again if it still waits for answers. If it is
   * rolled back, the session is as it was before the call first ran.
   *
   * @param settings is given a job with the call's limits, arguments, variables and the tools that
   *     the caller answers. It adds the other bindings, which are not kept while a call is
   *     suspended
   * @throws NotPendingException if an answer has been given before, and then none is taken
   */
  public Result resume(List<Answer> answers, UnaryOperator<Job> settings) {
    return new Result(pipeline.run(resumption(answers, settings, Request.Caller.WAITING)));
  }

  /** As {@link #resume(List, UnaryOperator)}, without waiting. */
  public Submission submit(List<Answer> answers, UnaryOperator<Job> settings) {
    return Submission.owning(
        pipeline.start(resumption(answers, settings, Request.Caller.SUBMITTING)));
  }

  /**
   * Returns its state after its last call that ended or was suspended, for {@link Builder#restore}.
   * The bytes open with this build of Cloche and these libraries. They are encrypted if the sandbox
   * has {@link SessionKeys}.
   */
  public byte[] save() {
    return sessions.save(state, false);
  }

  /**
   * As {@link #save}, with the interpreter and the libraries too. That takes megabytes, and opens
   * in any later release.
   */
  public byte[] saveWithInterpreter() {
    return sessions.save(state, true);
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

  /**
   * Returns an independent copy, with the same owner and a lifetime that starts now. A call that is
   * running or suspended is not part of it.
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

  /** Drops the state, also from the store if it is durable, and cancels any call. */
  @Override
  public void close() {
    state.close();
  }

  private Request resumption(
      List<Answer> answers, UnaryOperator<Job> settings, Request.Caller caller) {
    JobSettings kept = state.state().settings();
    if (kept == null) {
      throw Sessions.notSuspended();
    }
    return Request.resume(state, settings.apply(new Job(kept.toJob())).spec, answers, caller);
  }

  private Request request(Job job, Request.Caller caller) {
    return Request.in(state, Program.Mode.CELL, job.spec, caller);
  }

  /** The settings of a {@link Session}. */
  public static final class Builder {
    private final Pipeline pipeline;
    private final Sessions sessions;
    private Job owner;
    private final Keeping keeping = new Keeping();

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
      keeping.idleTimeout(timeout);
      return this;
    }

    /** Ends the session so long after it opens, even in a call. The default is 10 minutes. */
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
     * Keeps the session in the sandbox's {@linkplain Sandbox.Builder#sessionStore store}, where it
     * outlives the JVM and any sandbox can find it. Its idle timeout and lifetime are then 7 days
     * by default.
     */
    public Builder durable() {
      keeping.isDurable = true;
      return this;
    }

    /**
     * Returns a new session.
     *
     * @throws InvalidJobException if the language has no sessions
     * @throws SandboxFullException if there is no room for another
     */
    public Session open() {
      return new Session(pipeline, sessions, sessions.open(owner.spec, terms(), keeping.isDurable));
    }

    /**
     * Returns a new session with the state that {@link Session#save} gave for the same tenant.
     *
     * @throws InvalidStateException if the bytes cannot be opened; the message says why
     * @throws SandboxFullException if there is no room for another
     */
    public Session restore(byte[] saved) {
      return new Session(
          pipeline, sessions, sessions.restore(owner.spec, terms(), keeping.isDurable, saved));
    }

    private Terms terms() {
      return keeping.terms(keeping.isDurable ? Lifetime.DURABLE : Lifetime.DEFAULT);
    }
  }
}
