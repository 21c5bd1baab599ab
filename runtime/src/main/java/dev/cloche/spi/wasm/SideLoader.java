package dev.cloche.spi.wasm;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Defines one side module's generated classes, each when it is first needed. */
public final class SideLoader extends ClassLoader {
  final int number;
  private final Function<String, byte @Nullable []> classes;

  /**
   * Makes a loader.
   *
   * @param number the module's {@link SideModule#number}
   * @param classes its class files, by binary name
   * @param mainLoader has the main module's classes
   */
  public SideLoader(
      int number, Function<String, byte @Nullable []> classes, ClassLoader mainLoader) {
    super("cloche-side", mainLoader);
    this.number = number;
    this.classes = classes;
  }

  /** Looks here first, which spares the parent a search for each class. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = classes.apply(name);
    return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
  }
}
