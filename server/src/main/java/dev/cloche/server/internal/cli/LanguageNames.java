package dev.cloche.server.internal.cli;

import java.util.Iterator;
import java.util.List;

/** What a shell offers after {@code --lang}. */
final class LanguageNames implements Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return List.of("javascript", "typescript", "python").iterator();
  }
}
