package dev.cloche.containers.internal.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.ContainerException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(20)
class SilentSocketTest {
  @Test
  void aUnixSocketThatAcceptsAndNeverAnswersIsGivenUpOn(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("engine.sock");
    try (ServerSocketChannel silent = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      silent.bind(UnixDomainSocketAddress.of(path));

      assertThatThrownBy(
              () ->
                  EngineClient.connect(
                      EngineClient.settings("unix://" + path),
                      new Deadlines(Duration.ofMillis(600))))
          .isInstanceOf(ContainerException.class)
          .hasMessage("The container engine does not answer.");
      assertThat(Thread.interrupted()).isFalse();
    }
  }
}
