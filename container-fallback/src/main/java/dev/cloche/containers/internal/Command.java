package dev.cloche.containers.internal;

import dev.cloche.containers.spi.Box;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of Cloche's scripts, and all that it is started with. */
record Command(Script script, List<String> arguments, Map<String, String> env, Box.User user) {
  Command and(List<String> more) {
    return new Command(
        script, Stream.concat(arguments.stream(), more.stream()).toList(), env, user);
  }

  Command in(Map<String, String> variables) {
    return new Command(script, arguments, variables, user);
  }

  Command asSupervisor() {
    return new Command(script, arguments, env, Box.User.SUPERVISOR);
  }

  /** This as the last arguments of another. */
  List<String> words() {
    return Stream.concat(script.words().stream(), arguments.stream()).toList();
  }

  /** What a shell evaluates to become this, with a handler for its exit. */
  String text(String onExit) {
    Stream<String> variables =
        env.entrySet().stream().map(variable -> variable.getKey() + "=" + variable.getValue());
    String source = "trap " + quoted(onExit) + " EXIT\n" + script.shellSource();
    return Stream.of(
            Stream.of("env", "--"),
            variables,
            Stream.of("/bin/sh", "-c", source, "cloche"),
            arguments.stream())
        .flatMap(words -> words)
        .map(Command::quoted)
        .collect(Collectors.joining(" ", "exec ", ""));
  }

  static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
