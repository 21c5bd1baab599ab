package dev.cloche.server.internal.e2b;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Resources;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A sandbox's interpreters. In a container they share its files. Isolates each have a copy, which
 * is brought into line with the {@link Keeper}'s before a run, and the keeper's with it afterwards.
 */
public final class Contexts {
  private static final int MAX_CONTEXTS = 32;
  private static final Duration QUEUEING_TIME = Duration.ofHours(1);
  private static final String PYTHON = "python";
  private static final Job PYTHON_SYNC = Job.python(Resources.text(Contexts.class, "sync.py"));
  private static final Job JAVASCRIPT_SYNC =
      Job.javascript(Resources.text(Contexts.class, "sync.js"));
  private static final Map<String, List<String>> NO_CHANGES =
      Map.of("gone", List.of(), "folders", List.of());

  /**
   * One of them.
   *
   * @param session null in a container
   */
  public record Context(String id, String language, String cwd, @Nullable String session) {
    /** As E2B describes one. */
    public Map<String, String> describe() {
      return Map.of("id", id, "language", language, "cwd", cwd);
    }
  }

  private final E2bSandbox sandbox;
  private final Keeper keeper;
  private final Fields known;

  Contexts(E2bSandbox sandbox, Fields known) {
    this.sandbox = sandbox;
    this.known = known;
    keeper = sandbox.keeper;
  }

  public List<Context> all() {
    return known.names().stream().map(this::named).toList();
  }

  public Context named(String id) {
    if (known.any(id).isEmpty()) {
      throw Problem.noSuch("context");
    }
    return contextOf(id, known.object(id));
  }

  /** The one in which code runs if it names only its language. */
  public Context defaultFor(@Nullable String language) {
    String name = canonical(language);
    return known.any(name).isPresent() ? named(name) : add(name, name, Disk.HOME);
  }

  public Context create(@Nullable String language, String cwd) {
    if (known.names().size() >= MAX_CONTEXTS) {
      throw new Problem(429, "The sandbox has " + MAX_CONTEXTS + " contexts already. Remove one.");
    }
    return add(UUID.randomUUID().toString(), canonical(language), Disk.absolute(cwd));
  }

  public void remove(Context context) {
    keeper.ask("drop_context", context.id());
    if (context.session() != null) {
      sandbox.caller.session(context.session()).close();
    } else if (!context.language().equals("shell")) {
      sandbox.workspace().interpreter(context.language(), context.id()).reset();
    }
  }

  public void restart(Context context) {
    remove(context);
    add(context.id(), context.language(), context.cwd());
  }

  /**
   * Runs code, and waits for it.
   *
   * @param begin is told which of the context's runs this is, and returns what adds its listeners
   *     to the job
   */
  public Result run(
      Context context,
      String code,
      Map<String, String> env,
      LongFunction<UnaryOperator<Job>> begin) {
    Fields changes = keeper.askForFields("begin_run", context.id());
    Job job = sandbox.settle(Job.of(context.language(), code), env).env("CLOCHE_NOTEBOOK", "1");
    long count = changes.whole("count").orElse(0L);
    if (context.session() == null) {
      Workspace workspace = sandbox.workspace().in(context.cwd());
      Job heard = begin.apply(count).apply(job);
      return context.language().equals("shell")
          ? workspace.run(heard)
          : workspace.interpreter(context.language(), context.id()).run(heard);
    }
    Session session = sandbox.caller.session(context.session());
    Job heard = begin.apply(count).apply(job.home(Disk.HOME));
    bringUpToDate(session, changes);
    Result result = Keeper.inTurn(QUEUEING_TIME, () -> session.run(heard));
    if (result.status() != Status.CANCELLED) {
      handOver(context, result.files(), sync(session, NO_CHANGES, Map.of()));
    }
    return result;
  }

  private void bringUpToDate(Session session, Fields changes) {
    Map<String, byte[]> files = new HashMap<>();
    for (String path : changes.texts("files")) {
      var contents = new ByteArrayOutputStream();
      sandbox.disk().read(Disk.HOME + "/" + path, contents);
      files.put(path, contents.toByteArray());
    }
    Map<String, List<String>> rest =
        Map.of("gone", changes.texts("gone"), "folders", changes.texts("folders"));
    if (!files.isEmpty() || !rest.equals(NO_CHANGES)) {
      sync(session, rest, files);
    }
  }

  private void handOver(Context context, Map<String, byte @Nullable []> changed, Object folders) {
    Map<String, byte[]> written = new HashMap<>();
    List<String> deleted = new ArrayList<>();
    changed.forEach(
        (path, contents) -> {
          if (contents == null) {
            deleted.add(path);
          } else {
            written.put(path, contents);
          }
        });
    keeper.ask(
        job -> job.files(written), "end_run", context.id(), written.keySet(), deleted, folders);
  }

  /** Returns the context's folders. */
  @CanIgnoreReturnValue
  private Object sync(Session session, Map<String, ?> changes, Map<String, byte[]> files) {
    Job job =
        (session.language().equals(PYTHON) ? PYTHON_SYNC : JAVASCRIPT_SYNC)
            .home(Disk.HOME)
            .limits(keeper.limits())
            .input(changes)
            .files(files);
    String printed = Keeper.checked(Keeper.inTurn(QUEUEING_TIME, () -> session.run(job))).stdout();
    return Fields.parse("{\"folders\": " + printed + "}").texts("folders");
  }

  @CanIgnoreReturnValue
  private Context add(String id, String language, String cwd) {
    Map<String, Object> context = new HashMap<>(Map.of("language", language, "cwd", cwd));
    if (sandbox.isContainer()) {
      sandbox.disk().makeFolder(cwd);
      return contextOf(id, keeper.askForFields("add_context", id, context));
    }
    Session session =
        sandbox
            .caller
            .sandbox()
            .session(language)
            .tenant(sandbox.caller.tenant().name())
            .durable()
            .open();
    Context added = null;
    try {
      sandbox.keep(session.summary(), session::extend);
      sync(session, Map.of("gone", List.of(), "folders", List.of(), "directory", cwd), Map.of());
      context.put("session", session.id());
      added = contextOf(id, keeper.askForFields("add_context", id, context));
      return added;
    } finally {
      if (added == null || !session.id().equals(added.session())) {
        session.close();
      }
    }
  }

  private String canonical(@Nullable String language) {
    return switch (requireNonNullElse(language, PYTHON).toLowerCase(Locale.ROOT)) {
      case "python", "py" -> PYTHON;
      case "javascript", "js" -> "javascript";
      case "typescript", "ts" -> "typescript";
      case "bash" -> {
        if (!sandbox.isContainer()) {
          throw Problem.notOffered("Bash, in a sandbox whose template is not a container's image,");
        }
        yield "shell";
      }
      default -> throw Problem.notOffered("The language " + language);
    };
  }

  private static Context contextOf(String id, Fields context) {
    return new Context(
        id,
        context.requiredText("language"),
        context.requiredText("cwd"),
        context.text("session").orElse(null));
  }
}
