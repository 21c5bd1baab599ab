package dev.cloche.spi.language;

import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;

/** A pure function from text to text, such as a transpiler, that runs in an isolate of its own. */
public interface Tool {
  /** The image that it starts from. */
  Image image();

  /** Answers one request. */
  String run(Instance instance, Host host, String request);
}
