package dev.cloche.javascript.internal;

import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.Trap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The parts of the platform that are loaded on first use. The build leaves them as bytecode. */
final class Parts {
  static final String FOLDER = "parts/";

  private static final Pattern NAME = Pattern.compile("[a-z-]{1,40}");
  private static final String RESOURCES = "/dev/cloche/javascript/image/" + FOLDER;
  private static final Map<String, byte[]> LOADED = new ConcurrentHashMap<>();

  private Parts() {}

  static byte[] bytecodeOf(String name) {
    if (!LOADED.containsKey(name)
        && !(NAME.matcher(name).matches() && Parts.class.getResource(RESOURCES + name) != null)) {
      throw new Trap("it asked for an unknown part of the platform");
    }
    return LOADED.computeIfAbsent(name, unused -> Resources.bytes(Parts.class, RESOURCES + name));
  }
}
