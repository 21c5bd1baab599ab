package dev.cloche.server.internal.e2b;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Session;
import dev.cloche.Summary;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One sandbox, as one request sees it. Its methods block. */
public final class E2bSandbox {
  static final long DISK_BYTES = 256 << 20;

  /** How long its parts last until it has been given its timeout. */
  static final Duration STARTING_TIME = Duration.ofMinutes(10);

  private static final long MEMORY_BYTES = 512 << 20;
  private static final long DEFAULT_TIMEOUT_SECONDS = 300;

  /** The clients have timeouts of their own, and end a run by disconnecting. */
  private static final Duration LONGEST_RUN = Duration.ofHours(1);

  /**
   * From this version on, E2B's clients send files as they are. It has no option that is not
   * offered.
   */
  private static final String DAEMON_VERSION = "0.5.7";

  final Caller caller;
  final Keeper keeper;
  private Fields record;

  E2bSandbox(Caller caller, Keeper keeper, Map<String, Object> changes) {
    this.caller = caller;
    this.keeper = keeper;
    record = keeper.askForFields("globals().get('update', dict)", changes);
  }

  /** When a request's {@code timeout} will have passed. */
  public static Instant endAfter(Fields fields) {
    int seconds = fields.count("timeout").orElse((int) DEFAULT_TIMEOUT_SECONDS);
    if (seconds < 0) {
      throw fields.fault("timeout", "must not be negative");
    }
    return Instant.now().plusSeconds(seconds).truncatedTo(ChronoUnit.MILLIS);
  }

  static Limits limitsOf(Caller caller) {
    return Limits.defaults()
        .timeout(LONGEST_RUN)
        .compute(LONGEST_RUN)
        .memoryBytes(MEMORY_BYTES)
        .fileBytes(DISK_BYTES)
        .atMost(caller.tenant().quotas().ceilings());
  }

  static Problem containersDoNotPause() {
    return Problem.notOffered("Pausing a sandbox whose template is a container's");
  }

  public String id() {
    return keeper.session().id();
  }

  /** What its own requests must show. */
  public String secret() {
    return Sandboxes.secretOf(keeper.session());
  }

  public boolean isPaused() {
    return record.flag("isPaused").orElse(false) || hasTimedOut();
  }

  public Map<String, String> metadata() {
    return record.object("metadata").textsByName();
  }

  public Instant end() {
    return Instant.parse(record.requiredText("end"));
  }

  /** As E2B describes one. */
  public Map<String, @Nullable Object> describe() {
    Summary summary = keeper.session().summary();
    Limits limits = limitsOf(caller);
    return Json.object(
        "sandboxID",
        id(),
        "templateID",
        record.requiredText("template"),
        "clientID",
        "cloche",
        "envdVersion",
        DAEMON_VERSION,
        "state",
        isPaused() ? "paused" : "running",
        "startedAt",
        summary.created().toString(),
        "endAt",
        end().toString(),
        "expiresAt",
        isPaused() ? summary.expires().toString() : null,
        "pausedRetentionSeconds",
        null,
        "cpuCount",
        1,
        "memoryMB",
        limits.memoryBytes() >> 20,
        "diskSizeMB",
        limits.fileBytes() >> 20,
        "metadata",
        metadata());
  }

  /** Resumes it if it is paused, and sets when it times out. */
  public void runUntil(Instant end) {
    Duration ceiling = caller.tenant().maxLifetime(!isContainer());
    if (end.isAfter(keeper.session().summary().created().plus(ceiling))) {
      throw Problem.in(
          "timeout", "would take the sandbox past the tenant's ceiling of " + Units.time(ceiling));
    }
    change(Map.of("end", end.toString(), "isPaused", false));
  }

  /**
   * Its state is stored already, so it only stops taking requests, and is kept for as long as may
   * be.
   */
  public void pause() {
    if (isContainer()) {
      throw containersDoNotPause();
    }
    change(Map.of("isPaused", true));
  }

  public void kill() {
    keeper.session().close();
    contextSessions().forEach(Session::close);
    findWorkspace().ifPresent(Workspace::close);
  }

  public Disk disk() {
    return isContainer() ? new Disk.OfWorkspace(workspace()) : new Disk.OfIsolates(keeper);
  }

  public Contexts contexts() {
    return new Contexts(this, record.object("contexts"));
  }

  public Commands commands() {
    if (!isContainer()) {
      throw Problem.notOffered(
          "A command, in a sandbox whose template is not a container's image,");
    }
    return new Commands(this, workspace(), record.object("processes"));
  }

  /** Returns a job with the tenant's grants, and the sandbox's limits and variables. */
  Job settle(Job job, Map<String, String> env) {
    Job granted =
        caller
            .grant(job)
            .limits(limitsOf(caller))
            .env("HOME", Disk.HOME)
            .env(record.object("env").textsByName())
            .env(env);
    return record.flag("hasNetwork").orElse(true) ? granted : granted.withoutBindings();
  }

  boolean exists() {
    return record.text("end").isPresent()
        && (pausesAtEnd() || record.flag("isPaused").orElse(false) || !hasTimedOut());
  }

  boolean isContainer() {
    return record.text("workspace").isPresent();
  }

  Workspace workspace() {
    return findWorkspace()
        .orElseThrow(() -> new Problem(502, "The sandbox was not found: its container has ended."))
        .in(Disk.HOME);
  }

  /** Has a part of it last as long as it does. */
  void keep(Summary part, BiConsumer<Duration, Duration> extension) {
    boolean isKeptLong = pausesAtEnd() || record.flag("isPaused").orElse(false);
    Instant until =
        isKeptLong
            ? keeper.session().summary().created().plus(caller.tenant().maxLifetime(true))
            : end();
    Duration lifetime =
        Collections.max(List.of(Duration.between(part.created(), until), Duration.ofMillis(1)));
    extension.accept(lifetime, lifetime);
  }

  private void change(Map<String, Object> changes) {
    record = keeper.askForFields("update", changes);
    contextSessions().forEach(session -> keep(session.summary(), session::extend));
    findWorkspace().ifPresent(workspace -> keep(workspace.summary(), workspace::extend));
    keep(keeper.session().summary(), keeper.session()::extend);
  }

  private Stream<Session> contextSessions() {
    Fields contexts = record.object("contexts");
    return contexts.names().stream()
        .flatMap(name -> contexts.object(name).text("session").stream())
        .flatMap(id -> caller.sandbox().findSession(caller.tenant().name(), null, id).stream());
  }

  private Optional<Workspace> findWorkspace() {
    return record
        .text("workspace")
        .flatMap(id -> caller.sandbox().findWorkspace(caller.tenant().name(), null, id));
  }

  private boolean pausesAtEnd() {
    return record.flag("pausesAtEnd").orElse(false);
  }

  private boolean hasTimedOut() {
    return Instant.now().isAfter(end());
  }
}
