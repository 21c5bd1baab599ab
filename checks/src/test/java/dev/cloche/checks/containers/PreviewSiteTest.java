package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.examples.PreviewSite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewSiteTest extends WithEngine {
  @TempDir Path repository;

  private void commitSiteThatGreets(String greeting) throws Exception {
    Map<String, String> files =
        Map.of(
            "package.json",
            """
            {"dependencies": {"greeting": "file:vendor"}, "scripts": {"start": "node server.js", "test": "node test.js"}}""",
            "vendor/package.json",
            "{\"name\": \"greeting\", \"version\": \"1.0.0\"}",
            "vendor/index.js",
            "module.exports = '" + greeting + "'",
            "test.js",
            "require('assert').equal(require('greeting'), 'hello')",
            "server.js",
            "require('http').createServer((_, page) => page.end(require('greeting'))).listen(process.env.PORT)");
    Files.createDirectory(repository.resolve("vendor"));
    for (var file : files.entrySet()) {
      Files.writeString(repository.resolve(file.getKey()), file.getValue());
    }
    output(
        "sh",
        "-c",
        "cd \"$0\" && git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm site",
        repository.toString());
  }

  @Test
  void aLocalRepositoryIsClonedInstalledTestedAndPreviewed() throws Exception {
    commitSiteThatGreets("hello");

    assertThat(Visitor.get(PreviewSite.serve(sandbox.workspace().open(), repository)))
        .endsWith("hello");
  }

  @Test
  void aSiteWhoseTestsFailIsNotServed() throws Exception {
    commitSiteThatGreets("goodbye");

    assertThatThrownBy(() -> PreviewSite.serve(sandbox.workspace().open(), repository))
        .hasMessageContaining("'goodbye' == 'hello'");
  }
}
