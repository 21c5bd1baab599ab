package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.internal.call.Report;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.AuditEntry;
import dev.cloche.spi.support.Digests;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened to one job, whether it ran or was refused. It holds no input, output or value. */
public final class AuditRecord {
  /** What a refusal keeps of each text, since anyone can have a large job refused. */
  private static final int REFUSED_PREFIX_CHARS = 1024;

  private final AuditEntry entry;
  private final JobSpec spec;
  private final @Nullable Report report;

  AuditRecord(AuditEntry entry) {
    this.entry = entry;
    spec = entry.job();
    report = entry.report();
  }

  /** Returns the result's id, or a new one for a job that was refused. */
  public String id() {
    return entry.id();
  }

  /** Returns when the job was submitted. */
  public Instant time() {
    return entry.time();
  }

  /** Returns the job's tenant. */
  public String tenant() {
    return spec.tenant();
  }

  /** Returns the job's end user, if it has one. */
  public Optional<String> user() {
    return Optional.ofNullable(spec.owner().user()).map(this::kept);
  }

  /** Returns the language as the job named it. */
  public String language() {
    return kept(spec.language());
  }

  /**
   * Returns the code as it was submitted, which is empty for a module given as bytes. Of a job that
   * was refused it is the first 1,024 characters.
   */
  public String code() {
    return kept(spec.source().code());
  }

  /** Returns the size of the whole code in UTF-8, or of the module. */
  public long codeBytes() {
    return wholeCode().length;
  }

  /**
   * Returns the id of the session, prepared program or workspace that the call belongs to, if any.
   */
  public Optional<String> parentId() {
    return Optional.ofNullable(entry.parentId());
  }

  /**
   * Returns what was done in a workspace: {@code open}, {@code exec}, {@code start}, {@code read},
   * {@code write}, {@code list}, {@code delete}, {@code expose}, {@code fetch} or {@code close}.
   * The {@link #code} is then what it was done to, or why.
   */
  public Optional<String> action() {
    return Optional.ofNullable(entry.action());
  }

  /** Returns where the job ran, or nothing if it was refused. */
  public Optional<Tier> tier() {
    return Optional.ofNullable(entry.tier());
  }

  /** Returns the function that was called, of a prepared program or a module. */
  public Optional<String> function() {
    return Optional.ofNullable(spec.source().function()).map(this::kept);
  }

  /** Returns the SHA-256 of the whole code in UTF-8, or of the module, in hexadecimal. */
  public String codeSha256() {
    return Digests.sha256(wholeCode());
  }

  /**
   * Returns what the job was granted: its bindings' functions, and {@code folder:} with each
   * folder's guest path.
   */
  public List<String> grants() {
    return Stream.concat(
            spec.grants().bindings().functionNames().stream(),
            spec.inputs().files().folders().keySet().stream().map(path -> "folder:" + path))
        .toList();
  }

  /**
   * Returns whether this is what {@link AuditListener#started} gets, of a job that has not ended.
   */
  public boolean isUnfinished() {
    return report == null && entry.tier() != null;
  }

  /** Returns how the job ended, or nothing if it was refused or is unfinished. */
  public Optional<Status> status() {
    return Optional.ofNullable(report).map(ran -> ran.outcome().status());
  }

  /** Returns what went wrong, or why the job was refused. */
  public Optional<GuestError> error() {
    return Optional.ofNullable(entry.error())
        .map(
            error ->
                entry.tier() == null ? GuestError.of(error.name(), kept(error.message())) : error);
  }

  /** Returns each host call, in the order that the guest made them. */
  public List<HostCall> calls() {
    return report == null ? List.of() : report.calls();
  }

  /** Returns what the job used, or nothing if it was refused or is unfinished. */
  public Optional<Usage> usage() {
    return Optional.ofNullable(report).map(Report::usage);
  }

  /**
   * Returns the record as one line of JSON, with the status {@code refused} if the job did not run,
   * and {@code started} if it is unfinished.
   */
  public String toJson() {
    return ResultJson.of(this);
  }

  private byte[] wholeCode() {
    byte[] module = spec.source().module();
    return module == null ? spec.source().code().getBytes(UTF_8) : module;
  }

  private String kept(String text) {
    if (entry.tier() != null || text.length() <= REFUSED_PREFIX_CHARS) {
      return text;
    }
    boolean splitsCharacter = Character.isLowSurrogate(text.charAt(REFUSED_PREFIX_CHARS));
    return text.substring(0, REFUSED_PREFIX_CHARS - (splitsCharacter ? 1 : 0));
  }
}
