package dev.cloche.server.internal.config;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Reads YAML into {@link Node}s. Scalars stay text, so that a user named {@code 007} or {@code no}
 * is kept.
 */
final class YamlReader {
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");
  private static final int MAX_DEPTH = 100;

  private final Source source;
  private final Iterator<Event> events;

  private YamlReader(Source source, String text) {
    this.source = source;
    events = new Parse(LoadSettings.builder().build()).parseString(text).iterator();
  }

  static Node read(Source source) {
    String text =
        Source.readText(
            source.file(), problem -> new ConfigException(source.file() + ": " + problem));
    try {
      return new YamlReader(source, text).document();
    } catch (YamlEngineException e) {
      // The parser's own message quotes the line, which may hold a secret.
      throw placeOf(
              source,
              "",
              e instanceof MarkedYamlEngineException marked
                  ? marked.getProblemMark()
                  : Optional.empty())
          .error("this is not valid YAML; check the indentation, brackets and quotes");
    }
  }

  private Node document() {
    events.next();
    if (events.next() instanceof StreamEndEvent) {
      return Node.empty(new Place(source, "", 1, 1));
    }
    Event first = events.next();
    Node root = node(first, placeOf(first, ""), 0);
    events.next();
    if (!(events.next() instanceof StreamEndEvent)) {
      throw placeOf(events.next(), "").error("there may be only one document");
    }
    return root;
  }

  private Node node(Event event, Place place, int depth) {
    if (isAliasOrTagged(event)) {
      throw place.error("aliases and tags are not supported; quote text that starts with * or !");
    }
    if (event instanceof ScalarEvent scalar) {
      return new Node(
          place,
          new Node.Scalar(
              scalar.isPlain() && NULLS.contains(scalar.getValue()) ? "" : scalar.getValue()));
    }
    if (depth == MAX_DEPTH) {
      throw place.error("is nested more than " + MAX_DEPTH + " deep");
    }
    return new Node(
        place,
        event instanceof MappingStartEvent
            ? mapping(place.path(), depth + 1)
            : sequence(place.path(), depth + 1));
  }

  private Node.Mapping mapping(String path, int depth) {
    Map<String, Node> members = new LinkedHashMap<>();
    for (Event event = events.next();
        !(event instanceof CollectionEndEvent);
        event = events.next()) {
      if (!(event instanceof ScalarEvent key)) {
        throw placeOf(event, path).error("a key must be text");
      }
      Place place = placeOf(key, path.isEmpty() ? key.getValue() : path + "." + key.getValue());
      if (members.put(key.getValue(), node(events.next(), place, depth)) != null) {
        throw place.error("the key is given twice");
      }
    }
    return new Node.Mapping(members);
  }

  private Node.Sequence sequence(String path, int depth) {
    List<Node> elements = new ArrayList<>();
    for (Event event = events.next();
        !(event instanceof CollectionEndEvent);
        event = events.next()) {
      elements.add(node(event, placeOf(event, path + "[" + elements.size() + "]"), depth));
    }
    return new Node.Sequence(elements);
  }

  private static boolean isAliasOrTagged(Event event) {
    return event instanceof AliasEvent
        || (event instanceof ScalarEvent scalar && scalar.getTag().isPresent())
        || (event instanceof CollectionStartEvent start && start.getTag().isPresent());
  }

  private Place placeOf(Event event, String path) {
    return placeOf(source, path, event.getStartMark());
  }

  private static Place placeOf(Source source, String path, Optional<Mark> mark) {
    return new Place(
        source,
        path,
        mark.map(Mark::getLine).orElse(0) + 1,
        mark.map(Mark::getColumn).orElse(0) + 1);
  }
}
