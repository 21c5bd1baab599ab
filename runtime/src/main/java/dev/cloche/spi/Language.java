package dev.cloche.spi;

import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.util.List;

/** A guest language, found with {@link java.util.ServiceLoader}. */
public interface Language {
  /** Its name, in lower case. */
  String name();

  /** Its other names, in lower case. */
  List<String> aliases();

  /** The image that each call starts from. It is loaded on first use, and then always the same. */
  Image image();

  /** Links an instance of the image to one call's host. */
  Guest attach(Instance instance, Host host);
}
