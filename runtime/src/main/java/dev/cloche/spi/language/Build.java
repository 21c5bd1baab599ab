package dev.cloche.spi.language;

import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.SideModule;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One build of an interpreter, with its libraries: all that a stored guest depends on. A store
 * keeps each build that its guests were made with, so that they still open after Cloche is
 * upgraded.
 */
public interface Build {
  /**
   * Some of a build's files.
   *
   * @param name a file name, which changes whenever the files do
   */
  record Part(String name, Map<String, Supplier<byte[]>> files) {}

  /** Another build of the same interpreter, as a store has it. */
  interface Stored {
    /** The names of its {@link Build#parts}. */
    List<String> partNames();

    /** Reads a part's files, which is slow. */
    Map<String, byte[]> read(String partName);

    /** Returns the module of an image, starting from the stored build's state. */
    Image start(Image compiled, IntFunction<@Nullable SideModule> sideModules);

    /**
     * Does slow work on a part, unless the result is in the cache. The key names the work's other
     * inputs.
     */
    Pack prepare(String partName, String key, Supplier<Map<String, byte[]>> work);
  }

  /**
   * The version of what the guest and the host expect of each other: imports, exports and messages.
   * It rises when a guest starts to need something new, and the host goes on serving the older
   * ones.
   */
  int abi();

  /** Its files, which may be slow to name. */
  List<Part> parts();

  /** The side module of a number, if it has one. */
  default @Nullable SideModule sideModule(int number) {
    return null;
  }

  /** Reads what {@link SystemState.Saved#write} wrote. */
  SystemState.Saved readSystem(StateReader in);

  /**
   * Returns the languages of another build. It shares those of this one's parts that it has too.
   */
  List<Language.Interpreted> open(Stored other);
}
