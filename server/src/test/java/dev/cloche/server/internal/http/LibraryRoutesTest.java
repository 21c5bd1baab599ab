package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryRoutesTest {
  private static final String PICTURE =
      "display(type(`P`, (), {`_repr_png_`: lambda _: bytes.fromhex(`89504e470d0a1a0a`)})())"
          .replace("`", "\\\"");

  @AutoClose private static TestServer server;
  private static Api north;
  private static Api south;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    write(folder.resolve("common/pricing.py"), "VAT = 20");
    write(folder.resolve("private/margins.py"), "RATE = 7");
    write(
        folder.resolve("node_modules/greet/package.json"),
        "{\"name\": \"greet\", \"version\": \"1.2.0\"}");
    write(folder.resolve("node_modules/greet/index.js"), "module.exports = 'hello'");
    server =
        new TestServer(
            folder,
            """
            libraries:
              paths: [common, node_modules]
              preload: {python: [pricing], javascript: [greet]}
            tenants:
              north: {keys: ["%s"], libraries: {paths: [private]}}
              south: {keys: ["%s"]}
            """
                .formatted(Api.hashOf("n"), Api.hashOf("s")));
    north = server.api.as("n");
    south = server.api.as("s");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static Api.Answer mcp(Api api, String method, String params) {
    return api.post(
        "/mcp",
        "{'jsonrpc': '2.0', 'id': 1, 'method': '%s', 'params': %s}".formatted(method, params));
  }

  @Test
  void aTenantHasTheCommonLibrariesAndItsOwn() {
    assertThat(
            north.run("python", "import pricing, margins; pricing.VAT + margins.RATE").at("/value"))
        .isEqualTo("27");
    assertThat(south.run("typescript", "require(`greet`)").at("/value")).isEqualTo("hello");
    assertThat(south.run("python", "import margins").at("/error/message"))
        .contains("No module named", "pricing");
  }

  @Test
  void aModelIsToldOfItsTenantsLibrariesAlone() {
    assertThat(north.get("/v1/bindings").text()).contains("margins", "pricing", "greet 1.2.0");
    assertThat(south.get("/v1/bindings").text()).contains("pricing").doesNotContain("margins");
    assertThat(mcp(north, "tools/list", "{}").text()).contains("margins");
    assertThat(mcp(south, "tools/list", "{}").text()).contains("pricing").doesNotContain("margins");
  }

  @Test
  void aPictureIsBytesOverHttpAndAnImageOverMcp() {
    String call = "{'name': 'run_code', 'arguments': {'language': 'python', 'code': '%s'}}";

    assertThat(south.run("python", PICTURE).at("/outputs/0/image~1png/$bytes"))
        .isEqualTo("iVBORw0KGgo=");
    assertThat(mcp(south, "tools/call", call.formatted(PICTURE)).at("/result/content/1"))
        .contains("\"image\"", "image/png", "iVBORw0KGgo=");
  }
}
