package dev.cloche.python;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StandardLibraryTest extends WithSandbox {
  private static final String IMPORT_EVERYTHING =
      """
      import importlib, pkgutil, sys, warnings
      warnings.simplefilter("ignore")
      failures = {}
      def attempt(name):
          try:
              module = importlib.import_module(name)
          except ImportError as error:
              failures[name] = str(error)
              return
          for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
              if not child.name.startswith("_"):
                  attempt(f"{name}.{child.name}")
      for name in sorted(sys.stdlib_module_names):
          if not name.startswith("_"):
              attempt(name)
      failures
      """;

  /** Parts of working packages that are for another system, or for real processes. */
  private static final String FOREIGN_PARTS =
      "asyncio.windows_\\w+|encodings.(mbcs|oem)|multiprocessing.(popen_spawn_win32|shared_memory|sharedctypes|synchronize|forkserver|popen_forkserver|resource_tracker)";

  @Test
  void ctypesCallsTheGuestsOwnFunctions() {
    String code =
        """
        import ctypes
        c = ctypes.CDLL(None)
        c.ldexp.restype = ctypes.c_double
        [c.strlen(b"abc"), c.ldexp(ctypes.c_double(1.25), 1)]
        """;

    assertThat(sandbox.run(job(code)).value()).isEqualTo(List.of(3, 2.5));
    assertThat(sandbox.run(job("import ctypes; ctypes.CFUNCTYPE(None)(print)")).toJson())
        .contains("ctypes cannot call back into Python");
  }

  @Test
  void everyModuleImportsOrSaysWhyNotAndIsInTheDocs() throws IOException {
    Map<String, String> failures =
        new TreeMap<>(
            sandbox
                .run(
                    job(IMPORT_EVERYTHING)
                        .limits(Limits.defaults().compute(Duration.ofSeconds(60))))
                .value(new TypeReference<Map<String, String>>() {}));
    failures.keySet().removeIf(name -> name.matches(FOREIGN_PARTS));
    String docs = Files.readString(Path.of(System.getProperty("cloche.root"), "docs", "python.md"));

    assertThat(failures).hasSizeBetween(1, 25);
    assertThat(failures)
        .allSatisfy(
            (name, message) -> {
              assertThat(message).matches("No module named '\\w+': .+");
              assertThat(docs).contains("`" + name + "`");
            });
  }
}
