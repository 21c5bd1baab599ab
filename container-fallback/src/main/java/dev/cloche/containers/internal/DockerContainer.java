package dev.cloche.containers.internal;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Frame;
import dev.cloche.ContainerException;
import dev.cloche.Workspace;
import dev.cloche.spi.container.Container;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One container. All that happens in it is an {@link Exec}, as the guest's user or Cloche's. */
final class DockerContainer implements Container {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final String CERTIFICATE = Confinement.CONTROL + "/proxy.pem";

  final DockerClient docker;
  final DockerClient streams;
  final String id;
  final Confinement caps;
  private final DockerBackend backend;
  private final Settings settings;
  private final WorkspaceFiles files = new WorkspaceFiles(this);
  private final Map<Integer, URI> previews = new HashMap<>();

  /** The supervisor's standard input. The container ends when this JVM no longer holds it. */
  private final Conduit lifeline = new Conduit();

  private final Exec.Quiet<Frame> attachment =
      new Exec.Quiet<>() {
        @Override
        public void onComplete() {
          boolean hasDied = isRunning && !hasEnded;
          hasEnded = true;
          super.onComplete();
          if (hasDied) {
            settings.onDeath().run();
          }
        }
      };
  private @Nullable Relay relay;
  private volatile boolean isRunning;
  private volatile boolean hasEnded;

  DockerContainer(
      DockerBackend backend, EngineClient engine, String id, Settings settings, Confinement caps) {
    this.backend = backend;
    docker = engine.requests();
    streams = engine.streams();
    this.id = id;
    this.settings = settings;
    this.caps = caps;
  }

  void start() {
    streams
        .attachContainerCmd(id)
        .withStdIn(lifeline)
        .withStdOut(true)
        .withFollowStream(true)
        .exec(attachment);
    if (!Exec.uninterrupted(
        () -> attachment.awaitStarted(PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE, "The container engine does not answer.");
    }
    attachment.checkAccepted(DockerContainer::unavailable);
    docker.startContainerCmd(id).exec();
    if (settings.fetch() != null) {
      files.write(CERTIFICATE, backend.authority().pem());
      relay();
    }
    isRunning = true;
  }

  @Override
  public Ending run(Task task) {
    return new TaskRun(this, task, settings.jobLimits() != null).run();
  }

  @Override
  public byte[] read(String path) {
    return files.read(path);
  }

  @Override
  public long write(String path, byte[] contents) {
    files.write(path, contents);
    return contents.length;
  }

  @Override
  public List<Workspace.Entry> list(String path) {
    return files.list(path);
  }

  @Override
  public String delete(String path) {
    files.delete(path);
    return path;
  }

  @Override
  public synchronized URI expose(int port) {
    relay();
    return previews.computeIfAbsent(
        port,
        unused ->
            backend.previews.add(
                () -> {
                  settings.onVisit().run();
                  return relay().connect(port);
                }));
  }

  @Override
  public boolean isAlive() {
    return !hasEnded;
  }

  @Override
  public void remove() {
    hasEnded = true;
    remove(docker, id);
    lifeline.close();
    Exec.abandon(attachment);
    synchronized (this) {
      previews.values().forEach(backend.previews::remove);
      if (relay != null) {
        relay.close();
      }
    }
  }

  /** Returns once the container is gone, whether this or the engine itself removes it. */
  static void remove(DockerClient docker, String id) {
    for (long end = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() - end < 0; ) {
      try {
        docker.removeContainerCmd(id).withForce(true).withRemoveVolumes(true).exec();
        return;
      } catch (NotFoundException e) {
        return;
      } catch (ConflictException e) {
        LockSupport.parkNanos(10_000_000);
      } catch (RuntimeException e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "Container " + id + " is left to end by itself", e);
        return;
      }
    }
  }

  /** What fails because the container has been closed under it is nothing for the log. */
  ContainerException failure(RuntimeException cause) {
    return hasEnded
        ? new ContainerException(ContainerException.Reason.UNAVAILABLE, "The container has ended.")
        : unavailable(cause);
  }

  /** Says what the engine's failure means, unless it has been said. */
  static ContainerException unavailable(Throwable failure) {
    if (failure instanceof ContainerException known) {
      return known;
    }
    if (Thread.currentThread().isInterrupted()) {
      return new ContainerException(
          ContainerException.Reason.REFUSED, "The calling thread was interrupted.");
    }
    boolean hasAnswered = failure instanceof DockerException;
    System.getLogger("dev.cloche")
        .log(
            hasAnswered ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
            "The container engine failed",
            failure);
    return new ContainerException(
        ContainerException.Reason.UNAVAILABLE,
        hasAnswered
            ? "The container engine refused, or the container has ended; the host's log has the cause."
            : "No container engine can be reached. The operator must start one, or correct its address.");
  }

  /** What every guest process has in its environment. */
  Map<String, String> environment() {
    Map<String, String> variables =
        new TreeMap<>(Map.of("HOME", "/tmp", "LANG", "C.UTF-8", "USER", "guest"));
    if (settings.fetch() != null) {
      Stream.of("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy")
          .forEach(name -> variables.put(name, "http://127.0.0.1:" + Relay.PROXY_PORT));
      Stream.of(
              "SSL_CERT_FILE",
              "CURL_CA_BUNDLE",
              "GIT_SSL_CAINFO",
              "NODE_EXTRA_CA_CERTS",
              "REQUESTS_CA_BUNDLE",
              "PIP_CERT")
          .forEach(name -> variables.put(name, CERTIFICATE));
      variables.putAll(
          Map.of(
              "NODE_USE_ENV_PROXY",
              "1",
              "npm_config_audit",
              "false",
              "npm_config_update_notifier",
              "false"));
    }
    return variables;
  }

  /** Starts the relay if it is not running, as after the kernel has killed it for memory. */
  private synchronized Relay relay() {
    if (relay == null || (relay.isClosed() && !hasEnded)) {
      UnaryOperator<Map<?, ?>> fetch = settings.fetch();
      Consumer<RelayStream> proxy =
          fetch == null
              ? RelayStream::close
              : new OutboundProxy(fetch, settings.memory(), backend.authority())::serve;
      var toRelay = new Conduit();
      Exec exec =
          new Exec(
              this,
              Confinement.SUPERVISOR_USER,
              Map.of(),
              Script.RELAY.command(Relay.PROXY_PORT),
              toRelay);
      relay = Relay.start(exec, toRelay, proxy, backend.threads);
    }
    return relay;
  }
}
