package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceRoutesTest {
  @Test
  void aWorkspaceIsUsedByItsOwnerAlone(@TempDir Path folder) throws Exception {
    String engine = System.getenv("CLOCHE_TEST_DOCKER");
    assumeTrue(engine != null || System.getenv("CI") != null, "CLOCHE_TEST_DOCKER names no engine");
    String yaml =
        """
        containers: {engine: "%s", images: {dev: cloche-test/dev}}
        tenants:
          a: {keys: ["%s"], quotas: {maxContainers: 2}}
          b: {keys: ["%s"], quotas: {maxContainers: 1}}
        """;
    try (var running =
        new TestServer(folder, yaml.formatted(engine, Api.hashOf("a"), Api.hashOf("b")))) {
      Api api = running.api.as("a");
      String id = api.post("/v1/workspaces", "").at("/id");
      String workspace = "/v1/workspaces/" + id;
      assertThat(api.send("PUT", workspace + "/files/site/%C3%A9%20a.html", "<b>hi</b>").status())
          .isEqualTo(204);
      assertThat(api.get(workspace + "/files/site/").at("/entries/0/name")).isEqualTo("é a.html");
      assertThat(
              api.get(workspace + "/files/site/%C3%A9%20a.html")
                  .headers()
                  .firstValue("Content-Type"))
          .contains("application/octet-stream");
      assertThat(api.get(workspace + "/files/none").status()).isEqualTo(404);
      assertThat(
              api.post(workspace + "/exec", "{'command': 'cat site/* -', 'stdin': '!'}")
                  .at("/stdout"))
          .isEqualTo("<b>hi</b>!");

      String process =
          workspace
              + "/processes/"
              + api.post(workspace + "/processes", "{'command': 'python3 -um http.server 8000'}")
                  .at("/id");
      Api.eventually(() -> api.get(process).at("/stdout").contains("Serving"));
      String preview = api.post(workspace + "/ports", "{'port': 8000}").at("/url");
      Process curl =
          new ProcessBuilder("curl", "--silent", "--noproxy", "*", preview + "site/%C3%A9%20a.html")
              .start();
      assertThat(curl.getInputStream()).hasContent("<b>hi</b>");

      for (Route route :
          running.server.routes().stream()
              .filter(route -> route.path().startsWith("/v1/workspaces/"))
              .toList()) {
        String path =
            route
                .path()
                .replace("{id}", id)
                .replace("{pid}", process.replaceAll(".*/", ""))
                .replace("<path>", "site");
        String body =
            path.endsWith("ports")
                ? "{'port': 1}"
                : path.endsWith(id) ? "{}" : "{'command': 'true'}";
        assertThat(api.as("b").send(route.method().name(), path, body).at("/detail"))
            .contains("no such workspace");
        assertThat(api.send(route.method().name(), path + "?user=v", body).at("/detail"))
            .contains("no such workspace");
      }

      assertThat(api.send("DELETE", process, "").status()).isEqualTo(204);
      assertThat(api.get(process).at("/status")).isEqualTo("cancelled");
      assertThat(api.send("DELETE", workspace + "/files/site", "").status()).isEqualTo(204);
      assertThat(api.get(workspace + "/files").at("/entries")).isEqualTo("[]");
      assertThat(api.run("py", "import os; os.system(str())").at("/tier")).isEqualTo("container");
      assertThat(api.send("DELETE", workspace, "").status()).isEqualTo(204);
      assertThat(api.get(workspace).status()).isEqualTo(404);
    }
  }
}
