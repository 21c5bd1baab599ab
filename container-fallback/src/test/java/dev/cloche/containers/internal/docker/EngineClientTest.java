package dev.cloche.containers.internal.docker;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineClientTest {
  private static final Duration PATIENCE = Duration.ofMillis(100);

  @AutoClose private final ServerSocket silent;

  EngineClientTest() throws IOException {
    silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  private String address() {
    return "tcp://127.0.0.1:" + silent.getLocalPort();
  }

  @Test
  void anEngineThatNeverAnswersIsGivenUpOn() {
    assertThatThrownBy(
            () -> EngineClient.connect(EngineClient.settings(address()), new Deadlines(PATIENCE)))
        .hasRootCauseInstanceOf(SocketTimeoutException.class);
  }

  @Test
  void missingCertificatesNeverMeanPlainHttp(@TempDir Path empty) {
    var settings =
        EngineClient.settings(address())
            .withDockerTlsVerify(true)
            .withDockerCertPath(empty.toString());

    assertThatThrownBy(() -> EngineClient.connect(settings, new Deadlines(PATIENCE)))
        .hasMessageContaining("cert.pem");
  }
}
