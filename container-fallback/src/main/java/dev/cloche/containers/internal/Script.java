package dev.cloche.containers.internal;

import dev.cloche.containers.spi.Box;
import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The programs that Cloche runs in a container. Users' text reaches them only as arguments. */
enum Script {
  UNPACK("unpack.sh"),
  RUN("run.sh"),
  CELL("cell.sh"),
  KEEP("keep.sh"),
  FOLLOW("follow.sh"),
  STRAGGLE("straggle.sh"),
  CALLS("calls.sh"),
  KILL("kill.sh"),
  KILLS("kills.sh"),
  COLLECT("collect.sh"),
  FILES("files.sh"),
  PROCESSES("processes.sh"),
  TERMINAL("terminal.py"),
  RELAY("relay.py");

  private final String file;
  private final String source;

  Script(String file) {
    this.file = file;
    source = Resources.text(Script.class, file);
  }

  /** What a shell runs, with the script's own arguments after it. */
  String shellSource() {
    return isPython() ? "python3 -I -c " + Command.quoted(source) + " \"$@\"" : source;
  }

  /** The same as a command's first words. */
  List<String> words() {
    return isPython()
        ? List.of("python3", "-I", "-c", source)
        : List.of("/bin/sh", "-c", source, "cloche");
  }

  Command with(Object... arguments) {
    return new Command(
        this, Stream.of(arguments).map(String::valueOf).toList(), Map.of(), Box.User.GUEST);
  }

  private boolean isPython() {
    return file.endsWith(".py");
  }
}
