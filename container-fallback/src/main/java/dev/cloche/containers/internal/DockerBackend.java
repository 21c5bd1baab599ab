package dev.cloche.containers.internal;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerResponse;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ContainerConfig;
import com.github.dockerjava.api.model.HealthCheck;
import dev.cloche.ContainerException;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.support.OwnThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Creates containers, and removes those that a JVM died between creating and starting. */
public final class DockerBackend implements Backend {
  /** When the container will have ended by itself, in seconds since 1970. */
  private static final String EXPIRY_LABEL = "dev.cloche.expires";

  private static final Duration ANSWERING_TIME = Duration.ofSeconds(30);
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);
  private static final Duration LONGEST_SLEEP = Duration.ofDays(3650);

  final OwnThreads threads = new OwnThreads("cloche-relay");
  final PreviewServer previews;
  private final @Nullable String address;
  private final Map<String, String> images;
  private final Confinement confinement;
  private final Deadlines deadlines = new Deadlines(ANSWERING_TIME);
  private final AtomicReference<@Nullable EngineClient> client = new AtomicReference<>();
  private @Nullable CertificateAuthority authority;

  /** Takes what {@link dev.cloche.containers.Containers.Builder} documents. */
  public DockerBackend(
      @Nullable String address,
      Map<String, String> images,
      Confinement confinement,
      InetSocketAddress previewAddress,
      @Nullable String previewUrl) {
    this.address = address;
    this.images = images;
    this.confinement = confinement;
    previews = new PreviewServer(previewAddress, previewUrl, threads);
  }

  @Override
  public List<String> images() {
    return List.copyOf(images.keySet());
  }

  @Override
  public Container start(Container.Settings settings) {
    Confinement caps = confinement.within(settings.jobLimits());
    DockerContainer container = null;
    try {
      EngineClient engine = client();
      CreateContainerResponse created = create(engine.requests(), settings, caps);
      container = new DockerContainer(this, engine, created.getId(), settings, caps);
      checkLimitsHold(created.getWarnings());
      container.start();
      return container;
    } catch (RuntimeException | Error e) {
      if (container != null) {
        container.remove();
      }
      throw DockerContainer.unavailable(e);
    }
  }

  @Override
  public void close() {
    previews.close();
    threads.close(Duration.ofSeconds(5));
    try {
      EngineClient engine = client.get();
      if (engine != null) {
        engine.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized CertificateAuthority authority() {
    if (authority == null) {
      authority = new CertificateAuthority();
    }
    return authority;
  }

  /**
   * An engine that cannot enforce a limit says so in a warning, and creates the container anyway.
   */
  private static void checkLimitsHold(String @Nullable [] warnings) {
    for (String warning : warnings == null ? new String[0] : warnings) {
      if (warning.contains("discarded")) {
        throw new ContainerException(
            ContainerException.Reason.UNAVAILABLE,
            "The container engine cannot enforce a limit: " + warning);
      }
    }
  }

  private CreateContainerResponse create(
      DockerClient docker, Container.Settings settings, Confinement caps) {
    InspectImageResponse image = inspect(docker, requireNonNull(images.get(settings.image())));
    long seconds = Collections.min(List.of(settings.lifetime(), LONGEST_SLEEP)).toSeconds() + 2;
    // By its id, since a tag may move to an image with other volumes. Nothing is pulled.
    return docker
        .createContainerCmd(image.getId())
        .withAuthConfig(null)
        .withHostConfig(caps.hostConfig(volumesOf(image.getConfig())))
        .withEntrypoint(Script.SUPERVISE.command())
        .withCmd(String.valueOf(seconds))
        .withUser(Confinement.SUPERVISOR_USER)
        .withWorkingDir("/")
        .withHostName("localhost")
        .withHealthcheck(new HealthCheck().withTest(List.of("NONE")))
        .withLabels(Map.of(EXPIRY_LABEL, String.valueOf(Instant.now().getEpochSecond() + seconds)))
        .withAttachStdin(true)
        .withStdinOpen(true)
        .withStdInOnce(true)
        .exec();
  }

  private static Set<String> volumesOf(@Nullable ContainerConfig config) {
    return config == null || config.getVolumes() == null ? Set.of() : config.getVolumes().keySet();
  }

  private static InspectImageResponse inspect(DockerClient docker, String image) {
    try {
      return docker.inspectImageCmd(image).exec();
    } catch (NotFoundException e) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "The engine has no image " + image + ". The operator must build or pull it.");
    }
  }

  /** No lock is held while the engine is asked, so that nothing queues behind a silent one. */
  private EngineClient client() {
    if (client.get() == null) {
      EngineClient opened = EngineClient.connect(EngineClient.settings(address), deadlines);
      if (client.compareAndSet(null, opened)) {
        removeExpired(opened.requests());
      } else {
        Exec.abandon(opened);
      }
    }
    return requireNonNull(client.get());
  }

  private static void removeExpired(DockerClient docker) {
    long cutOff = Instant.now().minus(CLOCK_SKEW).getEpochSecond();
    for (var found :
        docker
            .listContainersCmd()
            .withShowAll(true)
            .withLabelFilter(List.of(EXPIRY_LABEL))
            .exec()) {
      String expiry = found.getLabels().getOrDefault(EXPIRY_LABEL, "");
      if (expiry.matches("\\d{1,18}") && Long.parseLong(expiry) < cutOff) {
        DockerContainer.remove(docker, found.getId());
      }
    }
  }
}
