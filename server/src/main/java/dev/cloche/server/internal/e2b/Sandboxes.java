package dev.cloche.server.internal.e2b;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.EndedException;
import dev.cloche.InvalidJobException;
import dev.cloche.Session;
import dev.cloche.Summary;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Problem;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One tenant's sandboxes. Its methods block. */
public record Sandboxes(Caller caller) {

  private static final String SECRET = "secret";
  private static final Set<String> ISOLATE_TEMPLATES = Set.of("code-interpreter-v1", "base");
  private static final List<String> NOT_OFFERED =
      List.of("mcp", "network", "iam", "volumeMounts", "cpuCount", "memoryMB");

  /** A page of them, and where the next begins. */
  public record Page(List<E2bSandbox> sandboxes, @Nullable String next) {}

  /** Takes the body of E2B's request. */
  public E2bSandbox create(Fields fields) {
    for (String name : NOT_OFFERED) {
      if (fields.any(name).isPresent()) {
        throw Problem.notOffered("The option " + name);
      }
    }
    if (fields.object("autoResume").flag("enabled").orElse(false)) {
      throw Problem.notOffered("Resuming without connect");
    }
    String template = fields.requiredText("templateID");
    boolean isContainer = !ISOLATE_TEMPLATES.contains(template);
    boolean pausesAtEnd = fields.flag("autoPause").orElse(false);
    if (pausesAtEnd && isContainer) {
      throw E2bSandbox.containersDoNotPause();
    }
    Map<String, Object> record =
        new HashMap<>(
            Map.of(
                "template", template,
                "metadata", fields.object("metadata").textsByName(),
                "env", fields.object("envVars").textsByName(),
                "hasNetwork", fields.flag("allow_internet_access").orElse(true),
                "pausesAtEnd", pausesAtEnd));
    Instant end = E2bSandbox.endAfter(fields);
    Session session =
        caller
            .sandbox()
            .session("python")
            .tenant(tenant())
            .user(Caller.E2B_KEEPERS)
            .durable()
            .idleTimeout(E2bSandbox.STARTING_TIME)
            .maxLifetime(E2bSandbox.STARTING_TIME)
            .metadata(Map.of(SECRET, UUID.randomUUID().toString()))
            .open();
    Workspace workspace = null;
    try {
      Keeper.checked(session.run(Keeper.SOURCE));
      if (isContainer) {
        workspace = openWorkspace(template, fields.flag("allow_internet_access").orElse(true));
        record.put("workspace", workspace.id());
      }
      var sandbox = new E2bSandbox(caller, keeperIn(session), record);
      sandbox.runUntil(end);
      return sandbox;
    } catch (RuntimeException e) {
      session.close();
      if (workspace != null) {
        workspace.close();
      }
      throw e;
    }
  }

  /** Finds one, running or paused. */
  public Optional<E2bSandbox> find(String id) {
    return findKeeper(id).flatMap(this::open);
  }

  /** Finds one that is running, for whoever knows its secret. */
  public Optional<E2bSandbox> findRunning(String id, String secret) {
    return findKeeper(id)
        .filter(
            session ->
                MessageDigest.isEqual(secretOf(session).getBytes(UTF_8), secret.getBytes(UTF_8)))
        .flatMap(this::open)
        .filter(sandbox -> !sandbox.isPaused());
  }

  /** Looks at up to {@code limit} of them, in the order of their ids. */
  public Page page(String after, int limit) {
    List<Summary> keepers =
        caller.sandbox().listSessions(tenant(), Caller.E2B_KEEPERS, after, limit);
    return new Page(
        keepers.stream().flatMap(keeper -> find(keeper.id()).stream()).toList(),
        keepers.size() < limit ? null : keepers.get(limit - 1).id());
  }

  static String secretOf(Session keeper) {
    return String.valueOf(keeper.summary().metadata().get(SECRET));
  }

  private Optional<Session> findKeeper(String id) {
    return caller.sandbox().findSession(tenant(), Caller.E2B_KEEPERS, id);
  }

  /** One may be half made, or end as it is opened. */
  private Optional<E2bSandbox> open(Session session) {
    try {
      Keeper keeper = keeperIn(session);
      return Optional.of(new E2bSandbox(caller, keeper, Map.of())).filter(E2bSandbox::exists);
    } catch (EndedException e) {
      return Optional.empty();
    }
  }

  private Keeper keeperIn(Session session) {
    return new Keeper(
        session,
        E2bSandbox.limitsOf(caller)
            .outputBytes(E2bSandbox.DISK_BYTES)
            .atMost(caller.tenant().quotas().ceilings()));
  }

  private Workspace openWorkspace(String template, boolean hasNetwork) {
    Workspace.Builder builder =
        caller
            .sandbox()
            .workspace()
            .tenant(tenant())
            .containerImage(template)
            .home(Disk.HOME)
            .extendableTo(caller.tenant().maxLifetime(false));
    caller.tenant().workspaceFetch().filter(fetch -> hasNetwork).ifPresent(builder::fetch);
    try {
      return builder.open();
    } catch (InvalidJobException e) {
      throw Problem.in(
          "template",
          "must be code-interpreter-v1, or a container's image, which "
              + String.valueOf(e.getMessage()).replaceFirst("^\\w+: ", ""));
    }
  }

  private String tenant() {
    return caller.tenant().name();
  }
}
