package dev.cloche.python.internal;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a wheel's file name says of it. Its last two tags may each be several, joined by dots. */
record WheelName(String project, String version, String abi, String platform) {
  private static final Pattern NAME =
      Pattern.compile(
          "([\\w.]+)-([\\w.!+]+)(?:-\\d\\w*)?-[\\w.]+-([\\w.]+)-([\\w.]+)(?: ?\\(\\d+\\))?\\.whl");
  private static final Set<String> ABIS = Set.of("none", "abi3", "cp314");
  private static final Set<String> PLATFORMS =
      Set.of("any", "pyemscripten_2026_0_wasm32", "pyodide_2026_0_wasm32");

  static Optional<WheelName> of(String fileName) {
    Matcher name = NAME.matcher(fileName);
    return name.matches()
        ? Optional.of(new WheelName(name.group(1), name.group(2), name.group(3), name.group(4)))
        : Optional.empty();
  }

  /** The command that gets wheels that an isolate can run. */
  static String downloadOf(String requirement) {
    return "pip download --only-binary=:all: --platform pyemscripten_2026_0_wasm32 --python-version 3.14 "
        + requirement;
  }

  void checkPlatform() {
    if (!hasAny(abi, ABIS) || !hasAny(platform, PLATFORMS)) {
      throw new IllegalArgumentException(
          "the wheel of %s is for %s-%s, which an isolate cannot run. Get the right one with: %s"
              .formatted(project, abi, platform, downloadOf(project + "==" + version)));
    }
  }

  private static boolean hasAny(String tags, Set<String> accepted) {
    return Stream.of(tags.split("\\.", -1)).anyMatch(accepted::contains);
  }
}
