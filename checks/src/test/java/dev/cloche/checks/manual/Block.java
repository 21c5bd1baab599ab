package dev.cloche.checks.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.checks.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fenced block of the README or the docs. */
record Block(Path page, int line, String language, String code) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Command.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "CONTRIBUTING.md", "SECURITY.md").map(Command.ROOT::resolve),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  static List<Block> all() throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      FENCED
          .matcher(text)
          .results()
          .forEach(
              match ->
                  blocks.add(
                      new Block(
                          page,
                          (int) text.substring(0, match.start()).lines().count() + 1,
                          match.group(1),
                          match.group(2))));
    }
    return blocks;
  }

  /** Whether its page is one that a reader follows from top to bottom. */
  boolean isInGuide() {
    return page.endsWith("start.md") || page.getParent().endsWith("guides");
  }

  boolean needsEngine() {
    return page.endsWith("containers.md") || page.endsWith("run-a-project.md");
  }

  /** Whether it is a part of a file that other tests run. */
  boolean isQuoted() throws IOException {
    Process git =
        new ProcessBuilder("git", "ls-files", "-z", "examples", "checks/clients", "deploy")
            .directory(Command.ROOT.toFile())
            .start();
    for (String file : new String(git.getInputStream().readAllBytes(), UTF_8).split("\0", -1)) {
      if (!file.isEmpty() && Files.readString(Command.ROOT.resolve(file)).contains(code)) {
        return true;
      }
    }
    return false;
  }

  /** The code, with each of some texts replaced by the one after it. */
  String replacing(Object... textsAndStandIns) {
    String replaced = code;
    for (int i = 0; i < textsAndStandIns.length; i += 2) {
      replaced =
          replaced.replace(textsAndStandIns[i].toString(), textsAndStandIns[i + 1].toString());
    }
    return replaced;
  }

  @Override
  public String toString() {
    return page.getFileName() + ":" + line;
  }
}
