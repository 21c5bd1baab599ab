package dev.cloche.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The jars have the licences of what they carry. The SBOM's step checks Maven's dependencies. */
class LicensesTest {
  private static String resource(String name) throws IOException {
    try (InputStream in = LicensesTest.class.getResourceAsStream("/META-INF/licenses/" + name)) {
      assertThat(in).as(name).isNotNull();
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "python/Emscripten, Emscripten authors, Permission is hereby granted",
    "python/Expat, Expat maintainers, Permission is hereby granted",
    "python/libffi, Anthony Green, Permission is hereby granted",
    "python/mpdecimal, Stefan Krah, Redistributions in binary form",
    "python/Zstandard, Meta Platforms, Neither the name",
    "python/hiwire, Its source is at, Mozilla Public License Version 2.0",
    "javascript/quickjs-ng, Fabrice Bellard, Permission is hereby granted",
    "server/MCP-Java-SDK, Broadcom, Permission is hereby granted",
    "server/@codemirror/view, Copyright, Permission is hereby granted"
  })
  void aLicenceHasItsOwnerAndItsTerms(String component, String owner, String terms)
      throws IOException {
    assertThat(resource(component + "/LICENSE")).contains(owner, terms).doesNotContain("<year>");
  }

  @Test
  void theDeclaredVersionsAreThoseInThePythonThatRuns() throws IOException {
    Map<String, String> declared = new HashMap<>();
    for (JsonNode component : new ObjectMapper().readTree(resource("python/components.json"))) {
      declared.put(component.get("name").asText(), component.path("version").asText());
    }
    String versions =
        """
        import compression.zstd, decimal, platform, pyexpat, sqlite3, sys, zlib
        {"CPython": platform.python_version(), "SQLite": sqlite3.sqlite_version, "zlib": zlib.ZLIB_VERSION,
         "Emscripten": "%d.%d.%d" % sys._emscripten_info.emscripten_version, "Expat": "%d.%d.%d" % pyexpat.version_info,
         "mpdecimal": decimal.__libmpdec_version__, "Zstandard": compression.zstd.zstd_version}""";
    try (Sandbox sandbox = Sandbox.create()) {
      Map<?, ?> actual = sandbox.run(Job.python(versions)).value(Map.class);
      assertThat(actual)
          .hasSize(7)
          .allSatisfy(
              (name, version) ->
                  assertThat(declared.get(String.valueOf(name))).as("%s", name).isEqualTo(version));
    }
    assertThat(Files.readString(Command.ROOT.resolve("language-toolchains/python/package.json")))
        .contains("\"pyodide\": \"" + declared.get("Pyodide") + "\"");
  }
}
