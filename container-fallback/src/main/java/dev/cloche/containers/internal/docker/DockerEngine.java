package dev.cloche.containers.internal.docker;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerResponse;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ContainerConfig;
import com.github.dockerjava.api.model.HealthCheck;
import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Engine;
import dev.cloche.containers.spi.Quietly;
import dev.cloche.spi.support.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Creates containers, and removes those that a JVM died between creating and starting. */
public final class DockerEngine implements Engine {
  /** When the container will have ended by itself, in seconds since 1970. */
  private static final String EXPIRY_LABEL = "dev.cloche.expires";

  private static final Duration ANSWERING_TIME = Duration.ofSeconds(30);
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);
  private static final String SUPERVISOR = Resources.text(DockerEngine.class, "supervise.sh");
  private final @Nullable String address;

  private final Deadlines deadlines = new Deadlines(ANSWERING_TIME);
  private final AtomicReference<@Nullable EngineClient> client = new AtomicReference<>();

  /** Takes the engine's address, or null for that of the {@code docker} command. */
  public DockerEngine(@Nullable String address) {
    this.address = address;
  }

  @Override
  public Box start(Box.Spec spec) {
    DockerBox box = null;
    try {
      EngineClient engine = client();
      CreateContainerResponse created = create(engine, spec);
      box = new DockerBox(engine, created.getId());
      checkLimitsHold(created.getWarnings());
      box.start();
      return box;
    } catch (RuntimeException | Error e) {
      if (box != null) {
        box.remove();
      }
      throw DockerBox.unavailable(e);
    }
  }

  @Override
  public void close() {
    EngineClient engine = client.get();
    if (engine != null) {
      Quietly.close(engine);
    }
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

  private static CreateContainerResponse create(EngineClient engine, Box.Spec spec) {
    DockerClient docker = engine.requests();
    InspectImageResponse image = inspect(docker, spec.image());
    long seconds = spec.seconds();
    // By its id, since a tag may move to an image with other volumes. Nothing is pulled.
    return docker
        .createContainerCmd(image.getId())
        .withAuthConfig(null)
        .withHostConfig(HostConfigs.of(spec, volumesOf(image.getConfig()), engine.isPodman()))
        .withEntrypoint("/bin/sh", "-c", SUPERVISOR, "cloche")
        .withCmd(String.valueOf(seconds))
        .withUser(DockerBox.SUPERVISOR_USER)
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
        Quietly.close(opened);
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
        DockerBox.remove(docker, found.getId());
      }
    }
  }
}
