package dev.cloche.spi.language;

import dev.cloche.spi.support.Pack;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.SideModule;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a language may use while it takes on libraries. */
public interface Installer {
  /** Runs a program in an isolate, with no libraries. Any thread may call this. */
  Setup.Ending run(Setup setup);

  /**
   * Does slow work, unless its result is in the cache.
   *
   * @param key names every input of the work
   * @param subject what the work is on, for the log
   */
  Pack prepare(String key, String subject, Supplier<Map<String, byte[]>> work);

  /** Returns the language's image as a program leaves it, from the cache if it is there. */
  Image preload(Language.Interpreted language, Preload preload);

  /**
   * A program that loads modules.
   *
   * @param key names the language's image and its libraries
   * @param sideModules finds those that the program may link, by number
   */
  record Preload(
      List<String> modules,
      String code,
      String key,
      IntFunction<@Nullable SideModule> sideModules) {}
}
