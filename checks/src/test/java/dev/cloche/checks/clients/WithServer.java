package dev.cloche.checks.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.checks.Command;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.http.Server;
import dev.cloche.spi.support.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A server with the tenants "a" and "another-tenant", whose keys are their names, and the clients
 * of {@code checks/clients}.
 */
abstract class WithServer {
  static final Path CLIENTS = Command.ROOT.resolve("checks/clients");
  static final String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");

  @TempDir Path folder;
  String url;
  private Config config;
  private Server server;

  static void assumeEngine() {
    assumeTrue(ENGINE != null || System.getenv("CI") != null, "CLOCHE_TEST_DOCKER names no engine");
  }

  void serve(String moreSettings) throws IOException {
    String yaml =
        """
        server: {warmUp: 1ms}
        containers: {engine: "%s", images: {dev: cloche-test/dev}}
        tenants:
          a: {keys: ["sha256:%s"], quotas: {maxContainers: 4}, ceilings: {timeout: 50s}}
          another-tenant: {keys: ["sha256:%s"]}
        """
            .formatted(
                requireNonNullElse(ENGINE, "unix://" + folder.resolve("none.sock")),
                Digests.sha256("a".getBytes(UTF_8)),
                Digests.sha256("another-tenant".getBytes(UTF_8)));
    config =
        ConfigReader.readForServer(
            Files.writeString(folder.resolve("cloche.yaml"), yaml + moreSettings),
            null,
            Map.of(),
            System.err);
    server = new Server(config, true);
    url = "http://127.0.0.1:" + server.start("127.0.0.1", 0);
    server.warmUp();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
      config.close();
    }
  }

  /** Runs a client, with only the three variables that point E2B's at the server. */
  String run(Object... command) throws IOException {
    List<String> environment =
        List.of(
            "env",
            "E2B_API_URL=" + url + "/e2b",
            "E2B_SANDBOX_URL=" + url + "/e2b",
            "E2B_API_KEY=a",
            "PYTHONPATH="
                + Command.ROOT.resolve("checks/target/client-packages")
                + ":"
                + folder.resolve("client"));
    return Command.run(
            folder, environment, Stream.of(command).map(String::valueOf).toArray(String[]::new))
        .succeeded();
  }
}
