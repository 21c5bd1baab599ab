package dev.cloche.server.internal.cli;

import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigException;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.http.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code cloche serve}: the HTTP server, until it is told to end. */
@Command(
    name = "serve",
    sortOptions = false,
    description = "Serves the HTTP API, MCP, Piston's protocol and the playground.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(names = "--host", paramLabel = "ADDRESS", description = "The default is 127.0.0.1.")
  String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The default is 8080; 0 takes a free one.")
  int port = 8080;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "YAML with tenants, keys and capabilities.")
  @Nullable Path configFile;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The embedded database's folder. The default is cloche-data.")
  @Nullable Path data;

  @Mixin LibraryOptions libraries = new LibraryOptions();

  private final Terminal terminal;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    InetAddress address = address();
    var stopped = new CompletableFuture<Boolean>();
    var toldToStop = new CompletableFuture<Boolean>();
    try (Config config =
        ConfigReader.readForServer(configFile, data, terminal.environment(), terminal.err())) {
      if (!address.isLoopbackAddress() && !config.access().mayBePublic()) {
        throw badUsage(
            "without keys the server listens only on loopback; give a tenant keys, or name one as server.anonymous");
      }
      try (var server =
          libraries.prepare(
              config, terminal, () -> new Server(config, address.isLoopbackAddress()))) {
        int bound = listen(server, address);
        Runtime.getRuntime()
            .addShutdownHook(
                new Thread(
                    () -> {
                      toldToStop.complete(true);
                      stopped.join();
                    }));
        if (configFile != null) {
          Hangup.onEach(() -> reload(server));
        }
        terminal
            .out()
            .println(
                "Listening on http://"
                    + (host.contains(":") ? "[" + host + "]" : host)
                    + ":"
                    + bound);
        CompletableFuture.runAsync(() -> warmUp(server))
            .thenCompose(warm -> toldToStop)
            .acceptEither(toldToStop, told -> {})
            .join();
      }
    } finally {
      stopped.complete(true);
    }
  }

  private void warmUp(Server server) {
    new Patience(terminal)
        .during(
            "Warming up, and answering slowly meanwhile",
            () -> {
              server.warmUp();
              return true;
            });
    terminal.err().println("Ready");
  }

  private void reload(Server server) {
    try {
      server.reload();
      terminal.err().println("Reloaded " + configFile);
    } catch (ConfigException e) {
      terminal.err().println("Nothing was reloaded: " + e.getMessage());
    }
  }

  private InetAddress address() {
    try {
      return InetAddress.getAllByName(host)[0];
    } catch (UnknownHostException e) {
      throw badUsage("--host '" + host + "' is not an address");
    }
  }

  private int listen(Server server, InetAddress address) {
    if (port < 0 || port > 65_535) {
      throw badUsage("--port must be from 0 to 65535");
    }
    try {
      return server.start(address.getHostAddress(), port);
    } catch (IOException e) {
      throw badUsage(
          "cannot listen on " + host + ":" + port + "; it is in use, or not this machine's");
    }
  }

  private ParameterException badUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
