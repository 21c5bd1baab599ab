package dev.cloche;

import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.Leases;
import dev.cloche.internal.container.WorkspaceLease;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.call.Program;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
 * <p>It is thread-safe, and runs commands side by side. Paths are absolute or in {@code /work}.
 * Once it has ended, its methods throw {@link EndedException}; file methods throw {@link
 * ContainerException} for what the container refuses. Everything is audited.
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

  private final Pipeline pipeline;
  private final WorkspaceLease lease;

  Workspace(Pipeline pipeline, WorkspaceLease lease) {
    this.pipeline = pipeline;
    this.lease = lease;
  }

  /** Returns its id, which is opaque and unguessable. */
  public String id() {
    return lease.id();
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
    return new Result(pipeline.await(start(job, Request.Caller.WAITING)));
  }

  /** As {@link #run(Job)}, without waiting. */
  public Submission submit(Job job) {
    return Submission.owning(start(job, Request.Caller.SUBMITTING));
  }

  /** Starts a job that has no timeout, and of whose output only the latest is kept. */
  public BackgroundProcess start(Job job) {
    return findProcess(start(job, Request.Caller.DETACHED).id()).orElseThrow();
  }

  /** Finds one of the latest 64 processes that were {@linkplain #start started}. */
  public Optional<BackgroundProcess> findProcess(String id) {
    return lease.findProcess(id).map(BackgroundProcess::new);
  }

  /** Reads a file of at most 64 MiB. */
  public byte[] read(String path) {
    return lease.perform("read", checked(path), container -> container.read(path));
  }

  /** Writes a file, and makes the folders above it. */
  public void write(String path, byte[] contents) {
    lease.perform("write", checked(path), container -> container.write(path, contents));
  }

  /** Lists a folder, in order of name. */
  public List<Entry> list(String path) {
    return lease.perform("list", checked(path), container -> container.list(path));
  }

  /** Deletes a file, or a folder with all that is in it. */
  public void delete(String path) {
    lease.perform("delete", checked(path), container -> container.delete(path));
  }

  /**
   * Returns a URL that leads to a port, for HTTP and WebSocket. It is unguessable and has an origin
   * of its own; whoever has it needs nothing else.
   *
   * @throws InvalidJobException if the port is not from 1 to 65535
   */
  public URI expose(int port) {
    if (port < 1 || port > 65_535) {
      throw new InvalidJobException("port", "must be from 1 to 65535, but is " + port);
    }
    return lease.perform("expose", String.valueOf(port), container -> container.expose(port));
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

  private Call start(Job job, Request.Caller caller) {
    return pipeline.start(Request.in(lease, Program.Mode.RUN, job.spec, caller));
  }

  private static String checked(String path) {
    if (path.isEmpty() || path.length() > 4096 || path.indexOf('\0') >= 0) {
      throw new InvalidJobException("path", "must have 1 to 4096 characters, and no NUL");
    }
    return path;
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
          pipeline.afterChecks(
              opening,
              call ->
                  leases.openWorkspace(
                      call, terms, Collections.max(List.of(longest, terms.lifetime().max())))));
    }
  }
}
