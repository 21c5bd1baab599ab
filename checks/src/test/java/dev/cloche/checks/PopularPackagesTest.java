package dev.cloche.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.HttpGrant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The packages that programs most often import do their main jobs, unchanged. */
@Slow
class PopularPackagesTest {
  private static final Path PACKAGES = Path.of("packages");

  @AutoClose private static Sandbox sandbox;
  @AutoClose private static Fetch fetch;
  private static HttpServer server;
  private static String origin;

  @BeforeAll
  static void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", PopularPackagesTest::answer);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
    fetch =
        Fetch.builder()
            .allow(HttpGrant.of(origin).methods("GET", "POST").allowPrivateAddresses())
            .build();
    sandbox =
        Sandbox.builder()
            .libraries(Libraries.of("javascript").add(PACKAGES.resolve("node_modules")))
            .libraries(Libraries.of("python").add(Path.of("target/site-packages")))
            .build();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
  }

  @TestFactory
  Stream<DynamicTest> npm() throws IOException {
    return jobsOf(Job.javascript(Files.readString(PACKAGES.resolve("jobs.js"))));
  }

  @TestFactory
  Stream<DynamicTest> pypi() throws IOException {
    return jobsOf(Job.python(Files.readString(PACKAGES.resolve("jobs.py"))));
  }

  private static Stream<DynamicTest> jobsOf(Job jobs) {
    String[] names = run(jobs, "").value(String[].class);
    assertThat(names).hasSize(30);
    return Stream.of(names)
        .map(
            name ->
                dynamicTest(
                    name,
                    () -> {
                      Result result = run(jobs, name);
                      assertThat(result.status())
                          .as(name + ": " + result.toJson())
                          .isEqualTo(Status.OK);
                    }));
  }

  private static Result run(Job jobs, String name) {
    return sandbox.run(
        jobs.input(Map.of("name", name, "origin", origin)).bind("fetch", fetch.binding()));
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] echo =
          new ObjectMapper()
              .writeValueAsBytes(
                  Map.of(
                      "method",
                      exchange.getRequestMethod(),
                      "query",
                      requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
                      "body",
                      new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.getResponseHeaders().add("Location", "/echo");
      exchange.sendResponseHeaders(
          Map.of("/echo", 200, "/moved", 302).getOrDefault(exchange.getRequestURI().getPath(), 404),
          echo.length);
      exchange.getResponseBody().write(echo);
    }
  }
}
