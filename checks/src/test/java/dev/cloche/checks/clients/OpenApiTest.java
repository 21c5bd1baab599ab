package dev.cloche.checks.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.checks.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Clients that OpenAPI Generator makes with its default settings, and Schemathesis. */
class OpenApiTest extends WithServer {
  private static final Path TOOLS = Command.ROOT.resolve("checks/target/openapi");

  @BeforeEach
  void serve() throws IOException {
    serve("");
  }

  private void generate(String generator, String options) throws IOException {
    run("curl", "-s", "-o", "openapi.json", url + "/openapi.json");
    run(
        Command.JAVA,
        "-XX:TieredStopAtLevel=1",
        "-jar",
        TOOLS.resolve("openapi-generator-cli.jar"),
        "generate",
        "-i",
        "openapi.json",
        "-g",
        generator,
        "-o",
        "client",
        "-p",
        options);
  }

  /** A second argument has it use a workspace too. */
  private String runClient(Object... command) throws IOException {
    return run(
        Stream.of(Stream.of(command), Stream.of(url), Stream.ofNullable(ENGINE))
            .flatMap(words -> words)
            .toArray());
  }

  @Test
  void python() throws IOException {
    generate("python", "generateSourceCodeOnly=true");

    assertThat(runClient("python3", CLIENTS.resolve("python/generated.py"))).isEmpty();
  }

  @Test
  void typescript() throws IOException {
    generate("typescript-fetch", "supportsES6=true");
    Files.copy(CLIENTS.resolve("javascript/generated.ts"), folder.resolve("main.ts"));
    Path packages = CLIENTS.resolve("node_modules");
    run(
        "node",
        packages.resolve("typescript/bin/tsc"),
        "--strict",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        "node16",
        "--typeRoots",
        packages.resolve("@types"),
        "--types",
        "node",
        "main.ts");

    assertThat(runClient("node", "main.js")).isEmpty();
  }

  @Test
  void java() throws IOException {
    generate("java", "useJakartaEe=true");
    String classPath = Command.CLASS_PATH + ":" + TOOLS.resolve("*") + ":classes";
    run(
        Command.JAVA + "c",
        "-proc:none",
        "-nowarn",
        "-encoding",
        "UTF-8",
        "-cp",
        classPath,
        "-sourcepath",
        "client/src/main/java",
        "-d",
        "classes",
        CLIENTS.resolve("java/UseGenerated.java"));

    assertThat(runClient(Command.JAVA, "-ea", "-cp", classPath, "UseGenerated")).isEmpty();
  }

  @Test
  void schemathesisFindsNothing() throws IOException {
    assertThat(
            run(
                "python3",
                "-m",
                "schemathesis.cli",
                "--config-file",
                CLIENTS.resolve("schemathesis.toml"),
                "run",
                url + "/openapi.json",
                "-H",
                "Authorization: Bearer another-tenant"))
        .containsPattern("\\d+ generated, \\d+ passed");
  }
}
