package dev.cloche.server.internal.config;

/** A value that is kept outside the configuration: {@code {env: NAME}} or {@code {file: PATH}}. */
record Reference(Node node) {
  private static final String FORMS = "must be {env: NAME} or {file: PATH}";

  /** For a secret, which may not be written in place. */
  String secret() {
    if (!(node.content() instanceof Node.Mapping)) {
      throw node.error(FORMS + ", which keeps the secret out of this file");
    }
    // An unknown key is not named, as it may be the secret in braces.
    int prefixes = node.find("prefix").isPresent() ? 1 : 0;
    if (node.members().size() != prefixes + 1
        || (node.find("env").isEmpty() && node.find("file").isEmpty())) {
      throw node.error(FORMS + ", with no other key but prefix");
    }
    String value =
        node.find("env").map(Reference::variable).orElseGet(() -> fileContents(node.get("file")));
    return node.find("prefix").map(Node::text).orElse("") + value;
  }

  /** For a value that may also be written in place. */
  String textOrSecret() {
    return node.content() instanceof Node.Mapping ? secret() : node.text();
  }

  private static String variable(Node name) {
    String value = name.place().source().environment().getOrDefault(name.text(), "");
    if (value.isEmpty()) {
      throw name.error("the environment variable is not set, or is empty");
    }
    return value;
  }

  /** Editors and {@code echo} end a file with a line break that is no part of the secret. */
  private static String fileContents(Node path) {
    String text = path.fileText();
    String value = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    if (value.isEmpty()) {
      throw path.error("the file is empty");
    }
    return value;
  }
}
