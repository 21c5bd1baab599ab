package dev.cloche.server.internal.http;

import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A server in this JVM, on a free port. */
final class TestServer implements AutoCloseable {
  final Path configFile;
  final Server server;
  final Api api;
  private final Config config;

  TestServer(Path folder, String yaml) throws IOException {
    configFile = Files.writeString(folder.resolve("cloche.yaml"), yaml);
    config =
        ConfigReader.readForServer(
            configFile, null, Map.of("TOKEN", "t0ken-of-the-host"), System.err);
    server = new Server(config, true);
    api = new Api("http://127.0.0.1:" + server.start("127.0.0.1", 0), null);
  }

  @Override
  public void close() {
    server.close();
    config.close();
  }
}
