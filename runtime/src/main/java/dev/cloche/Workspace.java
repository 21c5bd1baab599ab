package dev.cloche;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.ContainerRun;
import dev.cloche.internal.container.Entrance;
import dev.cloche.internal.container.Leases;
import dev.cloche.internal.container.WorkspaceLease;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.container.ContainerFiles;
import dev.cloche.spi.container.Directory;
import dev.cloche.spi.container.Manner;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A container for work that takes several steps. It belongs to one tenant and user, and is removed
 * when it is closed or expires.
 *
 * <pre>{@code
 * try (Workspace workspace = sandbox.workspace().tenant("acme").fetch(fetch.binding()).open()) {
 *   workspace.run("git clone https://github.com/acme/site . && npm install");
 *   workspace.start(Job.shell("npm run dev"));
 *   URI preview = workspace.expose(5173);
 * }
 * }</pre>
 *
 * <p>It is thread-safe, and runs commands side by side. Paths are absolute, or relative to {@code
 * /work} or to the folder given to {@link #in}. Once it has ended, its methods throw {@link
 * EndedException}; file methods throw {@link ContainerException} for what the container refuses.
 * Everything is audited.
 */
public final class Workspace implements AutoCloseable {
  /**
   * A name in a folder.
   *
   * @param type what it is itself, with no link followed
   */
  public record Entry(String name, Type type, long sizeBytes) {
    /** The kinds of entry. */
    public enum Type {
      /** A regular file. */
      FILE,
      /** A folder. */
      DIRECTORY,
      /** A symbolic link. */
      LINK,
      /** Anything else, such as a socket. */
      OTHER;

      /** Returns the name used in JSON, such as {@code directory}. */
      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }
  }

  private static final int MAX_READ_BYTES = 64 << 20;
  private static final Duration LONGEST_PORT_WAIT = Duration.ofMinutes(10);

  private final Pipeline pipeline;
  private final Leases leases;
  private final WorkspaceLease lease;
  private final String directory;

  Workspace(Pipeline pipeline, Leases leases, WorkspaceLease lease, String directory) {
    this.pipeline = pipeline;
    this.leases = leases;
    this.lease = lease;
    this.directory = directory;
  }

  /** Returns its id, which is opaque and unguessable. */
  public String id() {
    return lease.id();
  }

  /** Returns the same workspace with another working directory, for commands and for paths. */
  @CheckReturnValue
  public Workspace in(String folder) {
    return new Workspace(pipeline, leases, lease, resolved("directory", folder));
  }

  /** Runs a shell command with every default. */
  public Result run(String command) {
    return run(Job.shell(command));
  }

  /**
   * Runs a job in any language but Wasm, and waits for it. Its files are written first, and its
   * result has none, since they stay here. Its limits on time, output and value apply; those on
   * memory and disk are the workspace's. A limit or cancellation kills its processes.
   */
  public Result run(Job job) {
    return new Result(pipeline.await(start(job, Manner.Kind.COMMAND, Request.Caller.WAITING)));
  }

  /** As {@link #run(Job)}, without waiting. */
  public Submission submit(Job job) {
    return Submission.owning(start(job, Manner.Kind.COMMAND, Request.Caller.SUBMITTING));
  }

  /**
   * Returns its interpreter of JavaScript, TypeScript or Python, which starts with its first cell.
   *
   * @throws InvalidJobException for any other language
   */
  public Interpreter interpreter(String language) {
    return interpreter(language, "");
  }

  /**
   * The same for a further interpreter of that language, which shares only files with the others.
   *
   * @param name up to 64 letters, digits and hyphens
   */
  public Interpreter interpreter(String language, String name) {
    if (!name.matches("[A-Za-z0-9-]{0,64}")) {
      throw new InvalidJobException("name", "must have up to 64 letters, digits and hyphens");
    }
    JobSpec blank = Job.of(language, "").spec;
    if (blank.source().isShell()) {
      throw new InvalidJobException(
          "language", "shell has no interpreter that lasts; open a terminal");
    }
    return new Interpreter(
        pipeline,
        new Entrance(lease, new Manner(Manner.Kind.CELL, directory, name)),
        blank.language(),
        leases::launcherOf);
  }

  /** Starts a job that has no timeout, and of whose output only the latest is kept. */
  public BackgroundProcess start(Job job) {
    return startInBackground(job, Manner.Kind.BACKGROUND);
  }

  /** As {@link #start}, but its standard input stays open for {@link BackgroundProcess#send}. */
  public BackgroundProcess startInteractive(Job job) {
    return startInBackground(job, Manner.Kind.INTERACTIVE);
  }

  /**
   * Starts a shell in a terminal. What is {@linkplain BackgroundProcess#send sent} to it is typed,
   * and its standard output is the screen's, with escape codes. The image needs Python.
   *
   * @throws InvalidJobException unless both are from 1 to 1,000
   */
  public BackgroundProcess openTerminal(int columns, int rows) {
    BackgroundProcess.checkSize(columns, rows);
    return startInBackground(
        Job.shell("").args(List.of(String.valueOf(columns), String.valueOf(rows))),
        Manner.Kind.TERMINAL);
  }

  /** Finds one of the latest 64 processes that were {@linkplain #start started}. */
  public Optional<BackgroundProcess> findProcess(String id) {
    return lease
        .findProcess(id)
        .map(run -> new BackgroundProcess(lease, run))
        .or(
            () ->
                lease.canFollow(id)
                    ? Optional.of(startInBackground(Job.shell(id), Manner.Kind.FOLLOWER))
                    : Optional.empty());
  }

  /**
   * Waits for something to listen on a TCP port, and returns whether it does.
   *
   * @throws InvalidJobException if the port is not from 1 to 65535, or the wait is over 10 minutes
   */
  public boolean awaitPort(int port, Duration timeout) {
    if (timeout.isNegative() || timeout.compareTo(LONGEST_PORT_WAIT) > 0) {
      throw new InvalidJobException(
          "timeoutMs", "must be from 0 to " + LONGEST_PORT_WAIT.toMillis());
    }
    return lease.perform(
        "await", checked(port), container -> container.processes().awaitPort(port, timeout));
  }

  /** Reads a file of at most 64 MiB. */
  public byte[] read(String path) {
    var contents = new ByteArrayOutputStream();
    onFile("read", path, (files, place) -> files.read(place, MAX_READ_BYTES, contents));
    return contents.toByteArray();
  }

  /** Copies a file of any size to a stream, which it leaves open. */
  public void readTo(String path, OutputStream target) {
    onFile("read", path, (files, place) -> files.read(place, Long.MAX_VALUE, target));
  }

  /** Writes a file, and makes the folders above it. A failure leaves the old file as it was. */
  public void write(String path, byte[] contents) {
    onFile("write", path, (files, place) -> files.write(place, contents));
  }

  /** The same for all that a stream has, which is not held in memory. It leaves the stream open. */
  public void writeFrom(String path, InputStream contents) {
    onFile("write", path, (files, place) -> files.write(place, contents));
  }

  /** Lists a folder, in order of name. */
  public List<Entry> list(String path) {
    String place = resolved("path", path);
    return lease.perform("list", place, container -> container.files().list(place));
  }

  /** Makes a folder and those above it, unless they exist. */
  public void makeFolder(String path) {
    onFile("mkdir", path, ContainerFiles::makeFolder);
  }

  /** Gives a file or a folder another path. It replaces a file, but never a folder. */
  public void move(String from, String to) {
    String source = resolved("from", from);
    String target = resolved("to", to);
    lease.act(
        "move", source + " -> " + target, container -> container.files().move(source, target));
  }

  /** Deletes a file, or a folder with all that is in it. */
  public void delete(String path) {
    onFile("delete", path, ContainerFiles::delete);
  }

  /**
   * Copies what is in a folder to a stream, as a gzipped tar archive. It leaves the stream open.
   */
  public void pack(String folder, OutputStream target) {
    onFile("pack", folder, (files, place) -> files.pack(place, target));
  }

  /** Unpacks a tar archive, gzipped or not, into a folder, which it makes if need be. */
  public void unpack(String folder, InputStream archive) {
    onFile("unpack", folder, (files, place) -> files.unpack(place, archive));
  }

  /**
   * Returns a URL that leads to a port, for HTTP and WebSocket. It is unguessable and has an origin
   * of its own; whoever has it needs nothing else.
   *
   * @throws InvalidJobException if the port is not from 1 to 65535
   */
  public URI expose(int port) {
    return lease.perform("expose", checked(port), container -> container.expose(port));
  }

  /**
   * Ends a port's preview and its connections, if it has one. Exposing it again gives another URL.
   */
  public void revoke(int port) {
    lease.act("revoke", checked(port), container -> container.revoke(port));
  }

  /** Returns whether it has not ended. */
  public boolean isOpen() {
    return lease.isOpen();
  }

  /** Cancels its commands, and returns once the container is removed. */
  @Override
  public void close() {
    lease.closeAndWait();
  }

  /**
   * Describes it.
   *
   * @throws EndedException if it has ended
   */
  public Summary summary() {
    return lease.summary();
  }

  /**
   * Gives it another idle timeout and lifetime, and starts its idle time afresh. The lifetime
   * counts from when it was made.
   *
   * @throws EndedException if it has ended
   */
  public void extend(Duration idleTimeout, Duration maxLifetime) {
    lease.extend(new Lifetime(idleTimeout, maxLifetime));
  }

  /** What its builder had, for one that another sandbox has opened. */
  static JobSpec settingsOf(
      Directory.Listing listing, Function<String, Optional<Binding>> fetches) {
    Job owned = Job.shell("").tenant(listing.tenant());
    Job housed = listing.home() == null ? owned : owned.home(listing.home());
    Job job = listing.user() == null ? housed : housed.user(listing.user());
    Optional<Binding> fetch =
        listing.hasFetch() ? fetches.apply(listing.tenant()) : Optional.empty();
    return fetch.map(binding -> job.bind("fetch", binding)).orElse(job).spec;
  }

  private Call start(Job job, Manner.Kind kind, Request.Caller caller) {
    return pipeline.start(Request.in(entrance(kind), Program.Mode.RUN, job.spec, caller));
  }

  private BackgroundProcess startInBackground(Job job, Manner.Kind kind) {
    String callId = start(job, kind, Request.Caller.DETACHED).id();
    ContainerRun run =
        lease.findProcess(kind == Manner.Kind.FOLLOWER ? job.code() : callId).orElseThrow();
    run.awaitStart();
    return new BackgroundProcess(lease, run);
  }

  private Entrance entrance(Manner.Kind kind) {
    return new Entrance(lease, new Manner(kind, directory, ""));
  }

  private void onFile(String action, String path, BiConsumer<ContainerFiles, String> work) {
    String place = resolved("path", path);
    lease.act(action, place, container -> work.accept(container.files(), place));
  }

  private String resolved(String field, String path) {
    if (path.isEmpty() || path.length() > 4096 || path.indexOf('\0') >= 0) {
      throw new InvalidJobException(field, "must have 1 to 4096 characters, and no NUL");
    }
    return directory.isEmpty() || path.startsWith("/") ? path : directory + "/" + path;
  }

  private static String checked(int port) {
    if (port < 1 || port > 65_535) {
      throw new InvalidJobException("port", "must be from 1 to 65535, but is " + port);
    }
    return String.valueOf(port);
  }

  /** The settings of a {@link Workspace}. */
  public static final class Builder {
    private final Pipeline pipeline;
    private final Leases leases;
    private Job settings = Job.shell("");
    private Terms terms = new Terms(Lifetime.DEFAULT);
    private Duration longest = Duration.ZERO;

    Builder(Pipeline pipeline, Leases leases) {
      this.pipeline = pipeline;
      this.leases = leases;
    }

    /** Sets the tenant, which must be granted containers. The default is {@code "default"}. */
    public Builder tenant(String tenant) {
      settings = settings.tenant(tenant);
      return this;
    }

    /** Names the tenant's end user. There is none by default. */
    public Builder user(String user) {
      settings = settings.user(user);
      return this;
    }

    /** Picks one of the images that the operator has named. The default is the first. */
    public Builder containerImage(String name) {
      settings = settings.containerImage(name);
      return this;
    }

    /** Another name for {@link #containerImage}. */
    public Builder environment(String name) {
      settings = settings.environment(name);
      return this;
    }

    /**
     * Gives it one more writable folder, such as {@code /home/user}, as its {@code HOME}. By
     * default that is {@code /tmp}.
     */
    public Builder home(String path) {
      settings = settings.home(path);
      return this;
    }

    /** Lets its programs make the HTTP requests that a {@code fetch} binding allows. */
    public Builder fetch(Binding fetch) {
      settings = settings.bind("fetch", fetch);
      return this;
    }

    /** Ends it once it has had no command or request for so long. The default is 10 minutes. */
    public Builder idleTimeout(Duration timeout) {
      terms = terms.withIdle(timeout);
      return this;
    }

    /** Ends it so long after it opens, whatever it is doing. The default is 10 minutes. */
    public Builder maxLifetime(Duration max) {
      terms = terms.withMax(max);
      return this;
    }

    /** Attaches up to 4 KiB of data, which its {@link Summary} shows. It is never encrypted. */
    public Builder metadata(Map<String, ?> metadata) {
      terms = terms.withMetadata(metadata);
      return this;
    }

    /**
     * Sets the longest lifetime that {@link Workspace#extend} may give. The container ends by
     * itself then, even if this JVM hangs. The default is its first lifetime.
     */
    public Builder extendableTo(Duration longest) {
      this.longest = new Lifetime(longest, longest).max();
      return this;
    }

    /**
     * Starts the container.
     *
     * @throws NotGrantedException if the tenant is not granted containers
     * @throws SandboxFullException if it has all that it is granted
     * @throws ContainerException if the container cannot be started
     */
    public Workspace open() {
      Request opening = Request.fresh(settings.spec, Request.Caller.WAITING);
      return new Workspace(
          pipeline,
          leases,
          pipeline.afterChecks(
              opening,
              call ->
                  leases.openWorkspace(
                      call, terms, Collections.max(List.of(longest, terms.lifetime().max())))),
          "");
    }
  }
}
