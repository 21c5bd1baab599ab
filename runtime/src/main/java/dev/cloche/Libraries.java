package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Libraries for one language's programs, to give to {@link Sandbox.Builder#libraries}. Immutable.
 *
 * <pre>{@code
 * Libraries.of("python").add(Path.of("tabulate-0.9.0-py3-none-any.whl")).preload("tabulate")
 * }</pre>
 */
@CheckReturnValue
public final class Libraries {
  final String language;
  final List<Path> paths;
  final List<String> preloaded;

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
   * Adds libraries, which are read into memory when the sandbox is built. For Python a path is a
   * pure-Python wheel, or a folder of modules. For JavaScript it is one package's folder, or a
   * {@code node_modules} folder.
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
}
