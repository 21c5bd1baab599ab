package dev.cloche.containers.internal;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.containers.spi.Confinement;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.container.ContainerFiles;
import dev.cloche.spi.container.Processes;
import dev.cloche.spi.container.Task;
import dev.cloche.spi.support.OwnThreads;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A box, with all that Cloche builds on one. All that happens in it is an {@link Exec}. */
final class GuestContainer implements Container {
  private static final String CERTIFICATE = Confinement.CONTROL + "/proxy.pem";

  /** What differs between a container of this JVM's alone and one that others serve too. */
  interface Custody {
    /** Whether its background processes outlive this JVM. */
    boolean isShared();

    /** Signs what its proxy shows. */
    CertificateAuthority authority();

    /** Returns the name of a port's preview, which is made if there is none. */
    String expose(GuestContainer container, int port);

    void revoke(GuestContainer container, int port);

    /** Is told that this JVM has done with it. */
    void release(GuestContainer container);
  }

  final Shells shells;
  final Confinement caps;
  final MemoryKills kills;
  private final Settings settings;
  private final Custody custody;
  private final PreviewServer previews;
  private final OwnThreads threads;
  private final Runnable removal;
  private @Nullable Relay relay;
  private volatile boolean isReleased;

  GuestContainer(
      Shells shells,
      Confinement caps,
      Settings settings,
      Custody custody,
      PreviewServer previews,
      OwnThreads threads,
      Runnable removal) {
    this.shells = shells;
    this.caps = caps;
    kills = new MemoryKills(shells);
    this.settings = settings;
    this.custody = custody;
    this.previews = previews;
    this.threads = threads;
    this.removal = removal;
  }

  /** Gives it its way out, if it has one. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  void connect() {
    if (settings.fetch() != null) {
      files().write(CERTIFICATE, custody.authority().pem());
      relay();
    }
    shells.box.death().thenRun(settings.onDeath());
  }

  @Override
  public Task.Ending run(Task task) {
    var plan = new TaskPlan(task, custody.isShared() && task.manner().kind().isBackground());
    if (settings.fetch() != null) {
      relay();
    }
    return new TaskRun(this, plan, settings.jobLimits() != null).run();
  }

  @Override
  public ContainerFiles files() {
    return new WorkspaceFiles(shells);
  }

  @Override
  public Processes processes() {
    return new WorkspaceProcesses(shells, custody.isShared());
  }

  @Override
  public URI expose(int port) {
    relay();
    return previews.urlOf(custody.expose(this, port));
  }

  @Override
  public void revoke(int port) {
    custody.revoke(this, port);
  }

  @Override
  public boolean isAlive() {
    return !isReleased && shells.box.isAlive();
  }

  @Override
  public void remove() {
    release(removal);
  }

  @Override
  public void leave() {
    release(shells.box::leave);
  }

  String tenant() {
    return settings.tenant();
  }

  /** Opens a connection to a port, for a visitor of its preview. */
  RelayStream visit(int port) throws IOException {
    settings.onVisit().run();
    return relay().connect(port);
  }

  HostCallChannel openChannel(Task task) {
    var channel = new HostCallChannel(shells, task, settings.memory());
    if (!threads.tryExecute(channel::serve)) {
      channel.close();
      throw Halt.overloaded("The system has no thread to spare for the job's bindings. Try again.");
    }
    return channel;
  }

  /** What every guest process has in its environment. */
  Map<String, String> environment() {
    Map<String, String> variables =
        new TreeMap<>(
            Map.of(
                "HOME",
                requireNonNullElse(settings.home(), "/tmp"),
                "LANG",
                "C.UTF-8",
                "USER",
                "guest"));
    // On some engines root owns the writable folders, and git would refuse to work in them.
    variables.putAll(
        Map.of(
            "GIT_CONFIG_COUNT",
            "1",
            "GIT_CONFIG_KEY_0",
            "safe.directory",
            "GIT_CONFIG_VALUE_0",
            "*"));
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

  private void release(Runnable ofTheBox) {
    isReleased = true;
    custody.release(this);
    ofTheBox.run();
    shells.close();
    synchronized (this) {
      if (relay != null) {
        relay.close();
      }
    }
  }

  /** Starts the relay if it is not running, as after the kernel has killed it for memory. */
  private synchronized Relay relay() {
    if (relay == null || (relay.isClosed() && isAlive())) {
      UnaryOperator<Map<?, ?>> fetch = settings.fetch();
      Consumer<RelayStream> proxy =
          fetch == null
              ? RelayStream::close
              : new OutboundProxy(fetch, settings.memory(), custody.authority())::serve;
      var toRelay = new Conduit();
      Exec exec =
          shells.start(
              Script.RELAY.with(fetch == null ? 0 : Relay.PROXY_PORT).asSupervisor(),
              false,
              () -> {});
      relay = Relay.start(exec.reading(toRelay), toRelay, proxy, threads);
    }
    return relay;
  }
}
