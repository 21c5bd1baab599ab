package dev.cloche.internal.job;

import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;

/** What is behind a {@link dev.cloche.Job}: all that its author chose, and nothing of a call. */
public record JobSpec(
    Source source,
    Inputs inputs,
    Identity identity,
    Grants grants,
    Placement placement,
    Limits limits,
    Listeners listeners) {

  /** A job with every default. */
  public static JobSpec of(String language, String code) {
    return new JobSpec(
        Source.of(language, code),
        Inputs.NONE,
        Identity.UNNAMED,
        Grants.NONE,
        Placement.ANYWHERE,
        Limits.defaults(),
        Listeners.NONE);
  }

  /** Whose job it is. */
  public Owner owner() {
    return identity.owner();
  }

  public String tenant() {
    return identity.owner().tenant();
  }

  /** How the application's objects cross. */
  public Mapping mapping() {
    return grants.application().mapping();
  }

  /** The language as it was named. */
  public String language() {
    return source.language();
  }

  public JobSpec with(Source source) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Inputs inputs) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Identity identity) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Grants grants) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Placement placement) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Limits limits) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  public JobSpec with(Listeners listeners) {
    return new JobSpec(source, inputs, identity, grants, placement, limits, listeners);
  }

  /** The same owner, grants and limits, with nothing to run or to read. */
  public JobSpec withoutProgram() {
    return with(source.withCode(""))
        .with(inputs.withValue(null).withFiles(JobFiles.NONE).withStdin(Stdin.EMPTY));
  }

  /** The job as a program of source text, checked and cleaned. */
  public Program textProgram(Program.Mode mode) {
    return source.asText(mode, this::input);
  }

  /** The job as a binary program. */
  public Program binaryProgram(Program.Mode mode) {
    return source.asBinary(mode, this::input);
  }

  private Value input() {
    try {
      return Value.of(inputs.value(), limits.memoryBytes(), mapping()::toPlain);
    } catch (ValueException e) {
      throw new InvalidJobException("input", e.getMessage());
    }
  }
}
