package dev.cloche.containers.internal.docker;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Version;
import com.github.dockerjava.core.DefaultDockerClientConfig;
import com.github.dockerjava.core.DockerClientConfig;
import com.github.dockerjava.core.DockerClientImpl;
import com.github.dockerjava.core.RemoteApiVersion;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Quietly;
import java.io.Closeable;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Connections to the engine.
 *
 * @param requests gives up on an engine that does not answer
 * @param streams is for what goes on, such as a process's output, which may be silent for any time
 */
record EngineClient(DockerClient requests, DockerClient streams, boolean isPodman)
    implements Closeable {
  private static final Duration CONNECTING_TIME = Duration.ofSeconds(10);

  /** Starts from the settings that the {@code docker} command would have. */
  static DefaultDockerClientConfig.Builder settings(@Nullable String address) {
    var settings = DefaultDockerClientConfig.createDefaultConfigBuilder();
    return address == null ? settings : settings.withDockerHost(address);
  }

  /** Speaks the engine's own version of the API, since each engine refuses some older ones. */
  static EngineClient connect(DefaultDockerClientConfig.Builder settings, Deadlines deadlines) {
    DockerClientConfig unversioned = settings.withApiVersion(RemoteApiVersion.unknown()).build();
    checkTls(unversioned);
    DockerClient asking = open(unversioned, deadlines, false);
    try {
      Version version = asking.versionCmd().exec();
      DockerClientConfig config = settings.withApiVersion(version.getApiVersion()).build();
      boolean isPodman =
          Stream.ofNullable(version.getComponents())
              .flatMap(List::stream)
              .anyMatch(part -> "Podman Engine".equals(part.getName()));
      return new EngineClient(
          open(config, deadlines, false), open(config, deadlines, true), isPodman);
    } finally {
      Quietly.close(asking);
    }
  }

  @Override
  public void close() throws IOException {
    try (streams) {
      requests.close();
    }
  }

  private static DockerClient open(
      DockerClientConfig config, Deadlines deadlines, boolean isForStreams) {
    var transport =
        new ZerodepDockerHttpClient.Builder()
            .dockerHost(config.getDockerHost())
            .sslConfig(config.getSSLConfig())
            .maxConnections(Integer.MAX_VALUE)
            .connectionTimeout(CONNECTING_TIME)
            // An interrupt does not end a read from a TCP socket.
            .responseTimeout(isForStreams ? null : deadlines.patience);
    return DockerClientImpl.getInstance(config, deadlines.around(transport.build(), isForStreams));
  }

  /** The library would speak plain HTTP if a certificate's file were missing. */
  private static void checkTls(DockerClientConfig config) {
    boolean wantsTls =
        config.getSSLConfig() != null && config.getDockerHost().getScheme().equals("tcp");
    try {
      if (wantsTls && config.getSSLConfig().getSSLContext() == null) {
        throw new GeneralSecurityException("a file is missing");
      }
    } catch (GeneralSecurityException e) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "DOCKER_TLS_VERIFY is set, but DOCKER_CERT_PATH lacks a valid ca.pem, cert.pem or key.pem.");
    }
  }
}
