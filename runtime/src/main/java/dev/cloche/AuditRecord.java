package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.value.ResultJson;
import dev.cloche.spi.Digests;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened to one job, whether it ran or was refused. It holds no input, output or value. */
public final class AuditRecord {
  private final JobSpec spec;
  private final Instant time;
  private final String id;

  private final @Nullable Report report;
  private final @Nullable GuestError error;

  AuditRecord(JobSpec spec, Report report) {
    this(
        spec,
        Instant.now().minus(report.usage().wall()),
        report.id(),
        report,
        report.outcome().error());
  }

  AuditRecord(JobSpec spec, RuntimeException refusal) {
    this(
        spec,
        Instant.now(),
        CallIds.next(),
        null,
        GuestError.of(refusal.getClass().getSimpleName(), String.valueOf(refusal.getMessage())));
  }

  private AuditRecord(
      JobSpec spec, Instant time, String id, @Nullable Report report, @Nullable GuestError error) {
    // A listener may keep the record, which must not keep a guest's state.
    this.spec = spec.copy();
    this.spec.continuity = null;

    this.time = time;
    this.id = id;
    this.report = report;
    this.error = error;
  }

  /** Returns the result's id, or a new one for a job that was refused. */
  public String id() {
    return id;
  }

  /** Returns when the job was submitted. */
  public Instant time() {
    return time;
  }

  /** Returns the job's tenant. */
  public String tenant() {
    return spec.tenant;
  }

  /** Returns the job's end user, if it has one. */
  public Optional<String> user() {
    return Optional.ofNullable(spec.user);
  }

  /** Returns the language as the job named it. */
  public String language() {
    return spec.language;
  }

  /** Returns the code as it was submitted, which is empty for a module given as bytes. */
  public String code() {
    return spec.code;
  }

  /**
   * Returns the id of the session, prepared program or workspace that the call belongs to, if any.
   */
  public Optional<String> parentId() {
    return Optional.ofNullable(spec.parentId);
  }

  /**
   * Returns what was done in a workspace: {@code open}, {@code exec}, {@code start}, {@code read},
   * {@code write}, {@code list}, {@code delete}, {@code expose}, {@code fetch} or {@code close}.
   * The {@link #code} is then what it was done to, or why.
   */
  public Optional<String> action() {
    return Optional.ofNullable(spec.action);
  }

  /** Returns where the job ran, or nothing if it was refused. */
  public Optional<Tier> tier() {
    return Optional.ofNullable(report).map(Report::tier);
  }

  /** Returns the function that was called, of a prepared program or a module. */
  public Optional<String> function() {
    return Optional.ofNullable(spec.function);
  }

  /** Returns the SHA-256 of the code in UTF-8, or of the module, in hexadecimal. */
  public String codeSha256() {
    return Digests.sha256(spec.module == null ? spec.code.getBytes(UTF_8) : spec.module);
  }

  /**
   * Returns what the job was granted: its bindings' functions, and {@code folder:} with each
   * folder's guest path.
   */
  public List<String> grants() {
    return Stream.concat(
            spec.bindings.functionNames().stream(),
            spec.files.folders().keySet().stream().map(path -> "folder:" + path))
        .toList();
  }

  /** Returns how the job ended, or nothing if it was refused. */
  public Optional<Status> status() {
    return Optional.ofNullable(report).map(ran -> ran.outcome().status());
  }

  /** Returns what went wrong, or why the job was refused. */
  public Optional<GuestError> error() {
    return Optional.ofNullable(error);
  }

  /** Returns each host call, in the order that the guest made them. */
  public List<HostCall> calls() {
    return report == null ? List.of() : report.calls();
  }

  /** Returns what the job used, or nothing if it was refused. */
  public Optional<Usage> usage() {
    return Optional.ofNullable(report).map(Report::usage);
  }

  /**
   * Returns the record as one line of JSON, with the status {@code refused} if the job did not run.
   */
  public String toJson() {
    return ResultJson.of(this);
  }
}
