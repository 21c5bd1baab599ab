package dev.cloche.python.data;

import dev.cloche.Libraries;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;

/**
 * The bundle of NumPy, pandas, matplotlib, Pillow, openpyxl and SymPy.
 *
 * <pre>{@code
 * Sandbox sandbox = Sandbox.builder().libraries(PythonData.libraries()).build();
 * }</pre>
 */
public final class PythonData {
  private PythonData() {}

  /**
   * The bundle, to which more may be added.
   *
   * @throws IllegalStateException if its jar is inside another
   */
  public static Libraries libraries() {
    URL jar = PythonData.class.getProtectionDomain().getCodeSource().getLocation();
    if (!jar.getProtocol().equals("file")) {
      throw new IllegalStateException(
          jar + " is not a file. Keep cloche-python-data.jar apart, and add it by its path.");
    }
    return Libraries.of("python").add(Path.of(URI.create(jar.toString())));
  }
}
