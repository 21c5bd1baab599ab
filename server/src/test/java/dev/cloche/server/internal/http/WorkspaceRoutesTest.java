package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceRoutesTest {
  private static final Map<String, String> BODIES =
      Map.of(
          "ports", "{'port': 1}",
          "exec", "{'command': 'true'}",
          "processes", "{'command': 'true'}",
          "cells", "{'language': 'py', 'code': '1'}",
          "folders", "{'path': 'a'}");

  @Test
  void aWorkspaceIsUsedByItsOwnerAlone(@TempDir Path folder) throws Exception {
    String engine = System.getenv("CLOCHE_TEST_DOCKER");
    assumeTrue(engine != null || System.getenv("CI") != null, "CLOCHE_TEST_DOCKER names no engine");
    String yaml =
        """
        containers: {engine: "%s", images: {dev: cloche-test/dev}}
        server: {maxBodyBytes: 1MiB}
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
                .replace("{port}", "1")
                .replace("{language}", "py")
                .replace("<path>", "site");
        String body = BODIES.getOrDefault(path.replaceAll(".*/", ""), "{}");
        assertThat(api.as("b").send(route.method().name(), path, body).at("/detail"))
            .contains("no such workspace");
        assertThat(api.send(route.method().name(), path + "?user=v", body).at("/detail"))
            .contains("no such workspace");
      }

      assertThat(api.post(workspace + "/ports/8000/wait", "{}").at("/listening")).isEqualTo("true");
      assertThat(api.send("DELETE", workspace + "/ports/8000", "").status()).isEqualTo(204);
      assertThat(api.post(workspace + "/ports", "{'port': 8000}").at("/url")).isNotEqualTo(preview);
      holdsADialogue(api, workspace);
      movesFilesAsStreams(api, workspace);
      assertThat(api.send("DELETE", process, "").status()).isEqualTo(204);
      assertThat(api.get(process).at("/status")).isEqualTo("cancelled");
      assertThat(api.send("DELETE", workspace + "/files/site", "").status()).isEqualTo(204);
      assertThat(api.get(workspace + "/files").at("/entries")).isEqualTo("[]");
      assertThat(api.run("py", "import os; os.system(str())").at("/tier")).isEqualTo("container");
      assertThat(api.send("DELETE", workspace, "").status()).isEqualTo(204);
      assertThat(api.get(workspace).status()).isEqualTo(404);
    }
  }

  private static void holdsADialogue(Api api, String workspace) {
    api.post(workspace + "/cells", "{'language': 'py', 'code': 'import os', 'directory': 'site'}");
    assertThat(
            api.post(workspace + "/cells", "{'language': 'py', 'code': 'os.getcwd()'}")
                .at("/value"))
        .isEqualTo("/work/site");
    assertThat(api.send("DELETE", workspace + "/interpreters/python", "").status()).isEqualTo(204);
    assertThat(api.post(workspace + "/cells", "{'language': 'py', 'code': 'os'}").at("/error/name"))
        .isEqualTo("NameError");

    String cat =
        workspace
            + "/processes/"
            + api.post(workspace + "/processes", "{'command': 'cat', 'interactive': true}")
                .at("/id");
    var logs = api.sendLater("GET", cat + "/logs", "");
    assertThat(api.post(cat + "/input", "{'data': 'é', 'close': true}").status()).isEqualTo(204);
    assertThat(logs.join().text())
        .contains("event: stdout\ndata: {\"text\":\"é\"}")
        .endsWith("event: exit\ndata: {\"status\":\"ok\",\"exitCode\":0}\n\n");

    String shell = workspace + "/processes/" + api.post(workspace + "/terminals", "{}").at("/id");
    assertThat(api.post(shell + "/resize", "{'columns': 99, 'rows': 9}").status()).isEqualTo(204);
    api.post(shell + "/input", "{'data': 'sleep 0.2; stty size; exit\\n'}");
    assertThat(api.get(shell + "/logs").text()).contains("9 99");
  }

  private static void movesFilesAsStreams(Api api, String workspace) throws Exception {
    String large = "0123456789".repeat(300_000);
    assertThat(api.send("PUT", workspace + "/files/site/large", large).status()).isEqualTo(204);
    assertThat(api.post(workspace + "/move", "{'from': 'site/large', 'to': 'site/a/b'}").status())
        .isEqualTo(204);
    String copy =
        "curl -sf -H \"$0\" \"$1?path=site/a\" | curl -sf -H \"$0\" -T - \"$1?path=site/copy\"";
    assertThat(
            new ProcessBuilder(
                    "sh", "-c", copy, "Authorization: Bearer a", api.url() + workspace + "/archive")
                .start()
                .waitFor())
        .isZero();
    assertThat(api.get(workspace + "/files/site/copy/b").text()).isEqualTo(large);

    try (Socket cut =
        api.raw(
            "PUT "
                + workspace
                + "/files/site/copy/b HTTP/1.1\nHost: localhost\nAuthorization: a\nContent-Length: 9\n\nhalf")) {
      cut.shutdownOutput();
      assertThat(Api.lineOf(cut, "HTTP/1.1")).contains("400");
    }
    assertThat(api.get(workspace + "/files?path=site/copy").at("/entries"))
        .contains("3000000")
        .doesNotContain("cloche");
  }
}
