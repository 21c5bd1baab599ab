package dev.cloche.internal.call;

import dev.cloche.Answer;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it is asked for, before any check.
 *
 * @param parent the session, prepared program or workspace that it is made in
 * @param batch the rows, for {@link Program.Mode#BATCH}
 * @param answers what a suspended call is to go on with
 */
public record Request(
    JobSpec job,
    Caller caller,
    Program.Mode mode,
    @Nullable Parent parent,
    @Nullable Batch batch,
    @Nullable List<Answer> answers) {

  /** Who asks, and how they wait. */
  public enum Caller {
    /** The application, which blocks until the end. */
    WAITING,
    /** The application, which may hang callbacks on the result. */
    SUBMITTING,
    /** The application, for a process that has no deadline. */
    DETACHED,
    /** Cloche, which blocks. No rule or ceiling applies, and there is no record. */
    CLOCHE
  }

  /** Asks for a whole program to be run, with nothing before or after it. */
  public static Request fresh(JobSpec job, Caller caller) {
    return new Request(job, caller, Program.Mode.RUN, null, null, null);
  }

  /** Asks for a program to be compiled, and not run. */
  public static Request check(JobSpec job) {
    return new Request(job, Caller.WAITING, Program.Mode.CHECK, null, null, null);
  }

  /** Asks for a call that borrows from a parent. */
  public static Request in(Parent parent, Program.Mode mode, JobSpec job, Caller caller) {
    return new Request(job, caller, mode, parent, null, null);
  }

  /** Asks for a prepared program's function to be called on many rows. */
  public static Request batch(Parent program, JobSpec job, Batch rows) {
    return new Request(job, Caller.WAITING, Program.Mode.BATCH, program, rows, null);
  }

  /** Asks for a session's suspended call to go on. */
  public static Request resume(Parent session, JobSpec job, List<Answer> answers, Caller caller) {
    return new Request(job, caller, Program.Mode.CELL, session, null, List.copyOf(answers));
  }

  public Request with(JobSpec job) {
    return new Request(job, caller, mode, parent, batch, answers);
  }
}
