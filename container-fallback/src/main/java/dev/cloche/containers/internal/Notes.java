package dev.cloche.containers.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.containers.spi.Shelf;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Directory;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A shared workspace's state, as the notes of its box. */
record Notes(Shelf.Entry entry) {
  static final String AUTHORITY = "authority";
  private static final String PREVIEW = "preview.";

  static Map<String, String> of(Directory.Listing listing) {
    Map<String, String> notes =
        new HashMap<>(lifetime(listing.idleTimeout(), listing.maxLifetime()));
    notes.put("tenant", listing.tenant());
    notes.put("image", listing.image());
    notes.put("metadata", listing.metadata().text());
    notes.put("created", listing.created().toString());
    notes.put("longest", listing.longest().toString());
    if (listing.user() != null) {
      notes.put("user", listing.user());
    }
    if (listing.home() != null) {
      notes.put("home", listing.home());
    }
    if (listing.hasFetch()) {
      notes.put(AUTHORITY, new CertificateAuthority().toText());
    }
    return notes;
  }

  static Map<String, String> use() {
    return Map.of("used", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
  }

  static Map<String, String> lifetime(Duration idleTimeout, Duration maxLifetime) {
    Map<String, String> notes = new HashMap<>(use());
    notes.put("idleTimeout", idleTimeout.toString());
    notes.put("maxLifetime", maxLifetime.toString());
    return notes;
  }

  static String previewKey(int port) {
    return PREVIEW + port;
  }

  Directory.Listing listing() {
    return new Directory.Listing(
        entry.id(),
        get("tenant"),
        entry.notes().get("user"),
        get("image"),
        entry.notes().get("home"),
        entry.notes().containsKey(AUTHORITY),
        Value.parse(get("metadata")),
        Instant.parse(get("created")),
        Instant.parse(get("used")),
        Duration.parse(get("idleTimeout")),
        Duration.parse(get("maxLifetime")),
        Duration.parse(get("longest")));
  }

  /** The names of its previews, by port. */
  Map<Integer, String> previews() {
    return entry.notes().entrySet().stream()
        .filter(note -> note.getKey().startsWith(PREVIEW))
        .collect(
            Collectors.toMap(
                note -> Integer.valueOf(note.getKey().substring(PREVIEW.length())),
                Map.Entry::getValue));
  }

  String get(String key) {
    return requireNonNull(entry.notes().get(key), key);
  }
}
