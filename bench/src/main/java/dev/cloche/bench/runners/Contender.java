package dev.cloche.bench.runners;

import java.io.IOException;

/** The runners that are compared. A native one is named by an environment variable. */
public enum Contender {
  CLOCHE_JAVASCRIPT("Cloche, JavaScript", "js", Speed.FAST, 5000, ""),
  GRAALJS("GraalJS", "js", Speed.FAST, 2000, ""),
  QUICKJS4J("quickjs4j", "js", Speed.SLOW, 50, ""),
  CHICORY("Chicory's compiler", "js", Speed.SLOW, 100, ""),
  JAVET("Javet", "js", Speed.FAST, 200, ""),
  QUICKJS("Native QuickJS", "js", Speed.FAST, 200, "QUICKJS"),
  WORKERD("workerd", "js", Speed.FAST, 300, "WORKERD"),
  CLOCHE_PYTHON("Cloche, Python", "py", Speed.FAST, 2000, ""),
  PYTHON3("The machine's python3", "py", Speed.FAST, 50, "PYTHON"),
  PYTHON314("CPython 3.14", "py", Speed.FAST, 50, "PYTHON314"),
  PYODIDE("Pyodide on Node", "py", Speed.FAST, 5, "PYODIDE"),
  DOCKER("Docker, Python", "py", Speed.AS_NATIVE, 15, "CLOCHE_TEST_DOCKER");

  /** How much of the workloads it is given. */
  public enum Speed {
    /** All of them, several times. */
    FAST,
    /** All but the large file, once: that takes minutes. */
    SLOW,
    /** None, since they would only measure another contender again. */
    AS_NATIVE
  }

  public final String title;
  public final String extension;
  public final Speed speed;
  public final int instancesToWeigh;

  /** Names its program or address. Empty if it runs in the JVM. */
  public final String variable;

  Contender(String title, String extension, Speed speed, int instancesToWeigh, String variable) {
    this.title = title;
    this.extension = extension;
    this.speed = speed;
    this.instancesToWeigh = instancesToWeigh;
    this.variable = variable;
  }

  /** Whether this machine has it. */
  public boolean isAvailable() {
    return variable.isEmpty() || !location().isEmpty();
  }

  /** Cloche in the same language. */
  public Contender baseline() {
    return extension.equals("js") ? CLOCHE_JAVASCRIPT : CLOCHE_PYTHON;
  }

  /** Starts it. */
  public Runner open() throws IOException {
    SalesFile.create();
    return switch (this) {
      case CLOCHE_JAVASCRIPT, CLOCHE_PYTHON -> new ClocheRunner(this == CLOCHE_PYTHON);
      case GRAALJS -> new GraalJs();
      case QUICKJS4J -> new QuickJs4j();
      case CHICORY -> new Chicory();
      case QUICKJS -> new NativeQuickJs(location());
      case WORKERD -> new Workerd(location());
      case PYTHON3, PYTHON314 -> NativePython.of(location());
      case PYODIDE -> NativePython.pyodide(location());
      case JAVET -> new Javet();
      case DOCKER -> new Docker(location());
    };
  }

  private String location() {
    return System.getenv().getOrDefault(variable, "");
  }
}
