package dev.cloche.containers.internal;

import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.stream.Stream;

/** The programs that Cloche runs in a container. Users' text reaches them only as arguments. */
enum Script {
  SUPERVISE("supervise.sh"),
  RUN("run.sh"),
  KILL("kill.sh"),
  COLLECT("collect.sh"),
  FILES("files.sh"),
  RELAY("relay.py");

  private final String file;
  private final String source;

  Script(String file) {
    this.file = file;
    source = Resources.text(Script.class, file);
  }

  List<String> command(Object... arguments) {
    Stream<String> start =
        file.endsWith(".py")
            ? Stream.of("python3", "-I", "-c", source)
            : Stream.of("/bin/sh", "-c", source, "cloche");
    return Stream.concat(start, Stream.of(arguments).map(String::valueOf)).toList();
  }
}
