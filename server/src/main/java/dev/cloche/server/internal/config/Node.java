package dev.cloche.server.internal.config;

import dev.cloche.RefusalException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;

/** A value in a configuration, read as the type that its key calls for. No error here quotes it. */
record Node(Place place, Content content) {
  sealed interface Content {}

  record Scalar(String text) implements Content {}

  record Sequence(List<Node> elements) implements Content {}

  record Mapping(Map<String, Node> members) implements Content {}

  static Node empty(Place place) {
    return new Node(place, new Mapping(Map.of()));
  }

  ConfigException error(String problem) {
    return place.error(problem);
  }

  /** Reports here what a builder finds wrong. */
  <T> T check(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException | IllegalStateException | RefusalException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  Map<String, Node> members() {
    if (content instanceof Mapping mapping) {
      return mapping.members();
    }
    throw error("must be a mapping of keys to values, or {} for none");
  }

  void allowOnly(String... keys) {
    members()
        .forEach(
            (key, member) -> {
              if (!List.of(keys).contains(key)) {
                throw member.error("unknown key; the keys here are " + String.join(", ", keys));
              }
            });
  }

  Optional<Node> find(String key) {
    return Optional.ofNullable(members().get(key));
  }

  Node get(String key) {
    return find(key).orElseThrow(() -> error("needs the key " + key));
  }

  /** The mapping under a key, which is empty if the key is not there. */
  Node sectionOf(String key) {
    return find(key).orElse(empty(place));
  }

  /** The members under a key, if it is there. */
  Map<String, Node> membersOf(String key) {
    return find(key).map(Node::members).orElse(Map.of());
  }

  /** Returns {@code subject} with a key's setting applied, if the key is there. */
  <T> T apply(String key, T subject, BiFunction<T, Node, T> setting) {
    return find(key).map(value -> value.check(() -> setting.apply(subject, value))).orElse(subject);
  }

  List<Node> elements() {
    if (content instanceof Sequence sequence) {
      return sequence.elements();
    }
    throw error("must be a list, such as [a, b]");
  }

  String text() {
    if (content instanceof Scalar scalar && !scalar.text().isEmpty()) {
      return scalar.text();
    }
    throw error("must be text that is not empty");
  }

  String[] texts() {
    return elements().stream().map(Node::text).toArray(String[]::new);
  }

  Path path() {
    try {
      return place.source().resolve(text());
    } catch (InvalidPathException e) {
      throw error("must be a path");
    }
  }

  String fileText() {
    return Source.readText(path(), this::error);
  }

  boolean isTrue() {
    if (content instanceof Scalar scalar && scalar.text().matches("(?i)true|false")) {
      return Boolean.parseBoolean(scalar.text());
    }
    throw error("must be true or false");
  }

  int count() {
    if (content instanceof Scalar scalar && scalar.text().matches("[1-9]\\d{0,8}")) {
      return Integer.parseInt(scalar.text());
    }
    throw error("must be a whole number from 1 to 999999999");
  }

  int countOrNone() {
    return content.equals(new Scalar("0")) ? 0 : count();
  }

  double number() {
    if (content instanceof Scalar scalar && scalar.text().matches("\\d{1,18}(\\.\\d{1,9})?")) {
      return Double.parseDouble(scalar.text());
    }
    throw error("must be a number, such as 2 or 0.5");
  }

  long bytes() {
    return quantity(new Quantities.Bytes(), "a size, such as 1MiB");
  }

  Duration duration() {
    return quantity(new Quantities.Time(), "a time with its unit, such as 500ms or 5s");
  }

  private <T> T quantity(ITypeConverter<T> converter, String expected) {
    try {
      return converter.convert(text());
    } catch (Exception e) {
      throw error("must be " + expected);
    }
  }

  /** What it says, wherever in the file that is. */
  Object plain() {
    if (content instanceof Mapping mapping) {
      return mapping.members().entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, member -> member.getValue().plain()));
    }
    return content instanceof Sequence sequence
        ? sequence.elements().stream().map(Node::plain).toList()
        : content;
  }
}
