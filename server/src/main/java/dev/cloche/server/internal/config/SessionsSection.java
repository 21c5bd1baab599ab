package dev.cloche.server.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.SessionKeys;
import dev.cloche.SessionStore;
import dev.cloche.bindings.SessionStores;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The {@code sessions} key: where durable sessions are kept, and the keys that encrypt them. */
record SessionsSection(Node node) {
  static final String KEY = "sessions";

  SessionsSection {
    node.allowOnly("folder", "database", "keys", "acceptUnencrypted", "durableByDefault");
  }

  boolean isDurableByDefault() {
    return node.find("durableByDefault").map(Node::isTrue).orElse(false);
  }

  /** Takes the store for a section that names none, which a command does not have. */
  void apply(Config config, Databases databases, Supplier<Optional<DataSource>> byDefault) {
    node.find("keys").ifPresent(keys -> config.sandbox.sessionKeys(keysOf(keys)));
    Optional<Node> folder = node.find("folder");
    if (folder.isPresent() && node.find("database").isPresent()) {
      throw node.error("may have a folder or a database, and not both");
    }
    folder
        .map(SessionsSection::inFolder)
        .or(
            () ->
                node.find("database")
                    .map(databases::sessionPool)
                    .or(byDefault)
                    .map(source -> node.check(() -> SessionStores.over(source))))
        .ifPresent(store -> config.sandbox.sessionStore(config.resources.own(store)));
  }

  private static SessionStore inFolder(Node folder) {
    try {
      return SessionStores.inFolder(folder.path());
    } catch (IOException e) {
      throw folder.error(Source.describe(e));
    }
  }

  private SessionKeys keysOf(Node list) {
    SessionKeys keys = null;
    for (Node key : list.elements()) {
      byte[] bytes = new Reference(key).secret().strip().getBytes(UTF_8);
      SessionKeys earlier = keys;
      keys = key.check(() -> earlier == null ? SessionKeys.of(bytes) : earlier.orEarlier(bytes));
    }
    if (keys == null) {
      throw list.error("must have a key");
    }
    return node.apply(
        "acceptUnencrypted", keys, (it, value) -> value.isTrue() ? it.orUnencrypted() : it);
  }
}
