package dev.cloche.python;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.cloche.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** Parts of packages that CPython on Linux cannot import either. */
  private static final String FOR_WINDOWS =
      "asyncio.windows_\\w+|encodings.(mbcs|oem)|multiprocessing.popen_spawn_win32|msvcrt|nt|winreg|winsound";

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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c.signal(10, c.memcmp); c['raise'](10)",
        "c.signal(10, c.sqrt); c['raise'](10)",
        "builtin(c.qsort)(1)",
        "builtin(c.ldexp)(1)"
      })
  void aPointerToAFunctionOfAnotherTypeIsTheGuestsFault(String misuse) {
    String code =
        """
        import ctypes
        c = ctypes.PyDLL(None)
        c.PyCFunction_NewEx.restype = ctypes.py_object
        method = (ctypes.c_void_p * 4)(c.strdup(b"f"), 0, 8, 0)
        def builtin(function):
            method[1] = ctypes.cast(function, ctypes.c_void_p)
            return c.PyCFunction_NewEx(method, None, None)
        """;

    assertThat(sandbox.run(job(code + misuse)).toJson()).contains("indirect call type mismatch");
  }

  @Test
  void everyModuleImports() {
    Map<String, String> failures =
        new TreeMap<>(
            sandbox
                .run(
                    job(IMPORT_EVERYTHING)
                        .limits(Limits.defaults().compute(Duration.ofSeconds(60))))
                .value(new TypeReference<Map<String, String>>() {}));
    failures.keySet().removeIf(name -> name.matches(FOR_WINDOWS));

    assertThat(failures).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tkinter.Tk()",
        "curses.initscr()",
        "turtle.forward(1)",
        "socket.socket()",
        "venv.create('v')"
      })
  void whatTheSystemCannotDoRaisesWhereItIsUsed(String use) {
    String module = use.substring(0, use.indexOf('.'));
    assertThat(
            run("import " + module + "¶try: " + use + "¶except OSError: print('caught')").stdout())
        .isEqualTo("caught\n");
  }
}
