package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.startup.LibraryInstaller;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Libraries for one language's programs, to give to {@link Sandbox.Builder#libraries}. Immutable.
 *
 * <pre>{@code
 * Libraries.of("python").add(Path.of("tabulate-0.9.0-py3-none-any.whl")).preload("tabulate")
 * }</pre>
 */
@CheckReturnValue
public final class Libraries {
  private final String language;
  private final List<Path> paths;
  private final List<String> preloaded;

  private Libraries(String language, List<Path> paths, List<String> preloaded) {
    this.language = language;
    this.paths = paths;
    this.preloaded = preloaded;
  }

  /** Starts with none. JavaScript and TypeScript share theirs. */
  public static Libraries of(String language) {
    return new Libraries(requireNonNull(language, "language"), List.of(), List.of());
  }

  /**
   * Adds libraries, which are read when the sandbox is built. For Python a path is a wheel, a
   * folder of wheels or of modules, or the jar of {@code cloche-python-data}. A wheel is pure
   * Python, or is for the platform {@code pyemscripten_2026_0_wasm32}. For JavaScript it is one
   * package's folder, or a {@code node_modules} folder.
   */
  public Libraries add(Path... libraries) {
    return new Libraries(
        language, Stream.concat(paths.stream(), Stream.of(libraries)).toList(), preloaded);
  }

  /**
   * Imports modules once, into the image that every call starts from, so that importing them costs
   * a call nothing. Whatever they compute on import, random or not, is then the same in all calls.
   */
  public Libraries preload(String... modules) {
    return new Libraries(
        language, paths, Stream.concat(preloaded.stream(), Stream.of(modules)).toList());
  }

  LibraryInstaller.Order orderFor(@Nullable String tenant) {
    return new LibraryInstaller.Order(tenant, language, paths, preloaded);
  }
}
