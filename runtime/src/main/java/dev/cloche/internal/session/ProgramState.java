package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.spi.Program;

/** What is behind a {@link dev.cloche.PreparedProgram}. Its calls run on when it is closed. */
public final class ProgramState extends ParkedGuest {
  private final Engine engine;
  private final JobSpec template;

  private ProgramState(Engine engine, JobSpec spec, Lifetime lifetime) {
    super(engine, Owner.of(spec), lifetime);
    this.engine = engine;
    template = spec.withoutProgram();
  }

  /** Opens a program that has yet to be {@linkplain #load loaded}. */
  public static ProgramState open(Engine engine, JobSpec spec, Lifetime lifetime) {
    engine.interpreter(spec.language);
    return engine
        .holdings()
        .add(new ProgramState(engine, spec, lifetime), engine.quotasOf(spec.tenant).maxSessions());
  }

  /** Starts the call that runs the program's top level. */
  public Call load(JobSpec spec) {
    claim(spec, Program.Mode.LOAD);
    spec.continuity = new Use(true);
    return engine.admit(spec, true);
  }

  /** Whether loading ran to its end, and did not exit. */
  public boolean isLoaded() {
    return state() != null;
  }

  /** The job that was prepared, less what only its top level needed. */
  public JobSpec template() {
    return template;
  }

  /** Starts a call of a function, or of a batch if the job has one. */
  public Call admit(JobSpec spec, boolean isAwaited) {
    if (!spec.tenant.equals(template.tenant) || !spec.language.equals(template.language)) {
      throw new InvalidJobException("tenant", "and language must be those of the prepared program");
    }
    claim(spec, spec.batch == null ? Program.Mode.CALL : Program.Mode.BATCH);
    spec.continuity = new Use(false);
    return engine.admit(spec, isAwaited);
  }

  @Override
  protected String kind() {
    return "prepared program";
  }
}
