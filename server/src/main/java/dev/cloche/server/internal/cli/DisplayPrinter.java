package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Display;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Shows a person what a call displayed. A terminal has no pictures, so those go into files. */
final class DisplayPrinter {
  private static final Map<String, String> EXTENSIONS =
      new TreeMap<>(Map.of("image/png", "png", "image/jpeg", "jpg", "image/svg+xml", "svg"));

  private final Terminal terminal;
  private final @Nullable Path folder;
  private int count;

  DisplayPrinter(Terminal terminal, @Nullable Path folder) {
    this.terminal = terminal;
    this.folder = folder;
  }

  void print(List<Display> outputs) {
    for (Display output : outputs) {
      count++;
      Map<String, @Nullable Object> forms = output.forms();
      if (forms.get("text/plain") instanceof String text) {
        terminal.out().println(text);
      }
      String name = "output-" + count + ".";
      EXTENSIONS.forEach((type, extension) -> save(forms.get(type), name + extension));
    }
  }

  private void save(@Nullable Object picture, String name) {
    if (picture == null) {
      return;
    }
    if (folder == null) {
      terminal.err().println("To keep this picture, pass --outputs DIR.");
      return;
    }
    try {
      Path file = folder.resolve(name);
      Files.write(
          file, picture instanceof byte[] bytes ? bytes : picture.toString().getBytes(UTF_8));
      terminal.err().println("Saved " + file);
    } catch (IOException e) {
      terminal.err().println("Cannot save " + name + ": " + e);
    }
  }
}
