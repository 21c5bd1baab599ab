package dev.cloche.server.internal.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * Reads YAML into {@link Node}s. Scalars stay text, so that a user named {@code 007} or {@code no}
 * is kept.
 */
final class YamlReader {
  private final Source source;
  private final YAMLParser parser;

  private YamlReader(Source source, YAMLParser parser) {
    this.source = source;
    this.parser = parser;
  }

  static Node read(Source source) {
    String text =
        Source.readText(
            source.file(), problem -> new ConfigException(source.file() + ": " + problem));
    try (YAMLParser parser = new YAMLFactory().createParser(text)) {
      return new YamlReader(source, parser).document();
    } catch (IOException e) {
      throw syntaxError(source, e);
    }
  }

  /** The parser's own message quotes the line, which may hold a secret. */
  private static ConfigException syntaxError(Source source, IOException failure) {
    String problem = "this is not valid YAML; check the indentation, brackets and quotes";
    if (failure.getCause() instanceof MarkedYAMLException marked
        && marked.getProblemMark() != null) {
      return source.error(
          marked.getProblemMark().getLine() + 1, marked.getProblemMark().getColumn() + 1, problem);
    }
    if (failure instanceof JsonProcessingException json && json.getLocation() != null) {
      return source.error(
          json.getLocation().getLineNr(), json.getLocation().getColumnNr(), problem);
    }
    return new ConfigException(source.file() + ": " + problem);
  }

  private Node document() throws IOException {
    if (parser.nextToken() == null) {
      return new Node(new Place(source, "", 1, 1), new Node.Mapping(Map.of()));
    }
    Node root = node(here(""));
    if (parser.nextToken() != null) {
      throw here("").error("there may be only one document");
    }
    return root;
  }

  private Node node(Place place) throws IOException {
    if (parser.isCurrentAlias() || parser.getTypeId() != null) {
      throw place.error("aliases and tags are not supported; quote text that starts with * or !");
    }
    return new Node(
        place,
        switch (parser.currentToken()) {
          case START_OBJECT -> mapping(place.path());
          case START_ARRAY -> sequence(place.path());
          case VALUE_NULL -> new Node.Scalar("");
          default -> new Node.Scalar(parser.getText());
        });
  }

  private Node.Mapping mapping(String path) throws IOException {
    Map<String, Node> members = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      Place place = here(path.isEmpty() ? key : path + "." + key);
      parser.nextToken();
      if (members.put(key, node(place)) != null) {
        throw place.error("the key is given twice");
      }
    }
    return new Node.Mapping(members);
  }

  private Node.Sequence sequence(String path) throws IOException {
    List<Node> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.add(node(here(path + "[" + elements.size() + "]")));
    }
    return new Node.Sequence(elements);
  }

  private Place here(String path) {
    JsonLocation location = parser.currentTokenLocation();
    return new Place(source, path, location.getLineNr(), location.getColumnNr());
  }
}
