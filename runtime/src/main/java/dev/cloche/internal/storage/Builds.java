package dev.cloche.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.cloche.InvalidStateException;
import dev.cloche.SandboxFullException;
import dev.cloche.internal.call.Languages;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.spi.wasm.StoredMemory;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes builds, and opens those that are not the sandbox's own. A build is stored as its parts,
 * and as an image that has its snapshot and lists them. Each is named by the digest of its
 * contents, and is checked against that, so whoever supplies a build cannot pass it off as another.
 */
public final class Builds {
  private static final int MAX_PARTS = 10_000;
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 2;
  private static final long MAX_WAIT_SECONDS = 20;
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{32}");

  /** Does slow work, unless its result is in the libraries' cache. */
  public interface Cache {
    Pack get(String key, String subject, Supplier<Map<String, byte[]>> work);
  }

  /** An image or a part, under the id that it is stored by. It is written on demand. */
  public record Item(String id, Supplier<Parcel> parcel) {}

  /** The digests of a build's image, and of its parts by name. */
  private record Names(String image, Map<String, String> parts) {}

  private final Languages languages;
  private final Envelopes envelopes;
  private final Cache cache;
  private final Map<Build, Names> names = Collections.synchronizedMap(new WeakHashMap<>());

  /** Each may take a few hundred MiB, so the collector may drop those that no call is using. */
  private final Map<String, SoftReference<List<Language.Interpreted>>> opened =
      new ConcurrentHashMap<>();

  /** Opening takes much memory, so one build is opened at a time. */
  private final Lock opening = new ReentrantLock(true);

  public Builds(Languages languages, Envelopes envelopes, Cache cache) {
    this.languages = languages;
    this.envelopes = envelopes;
    this.cache = cache;
  }

  /**
   * The id of a build's image. It differs for each key, so a new key has the build written again.
   */
  public String imageIdOf(Language.Interpreted language) {
    return idOf(digestOf(language), envelopes.current());
  }

  /** A build's parts, and last its image. */
  public List<Item> itemsOf(Language.Interpreted language) {
    Names known = namesOf(language);
    return Stream.concat(
            language.build().parts().stream()
                .map(
                    part ->
                        item(
                            requireNonNull(known.parts().get(part.name())),
                            out -> write(part, out))),
            Stream.of(item(known.image(), out -> write(language, known.parts(), out))))
        .toList();
  }

  String digestOf(Language.Interpreted language) {
    return namesOf(language).image();
  }

  List<Language.Interpreted> find(
      String tenant, String languageName, String digest, Archive archive) {
    Language.Interpreted own = languages.interpreted(tenant, languageName);
    if (digestOf(own).equals(digest)) {
      return languages.sharing(tenant, own);
    }
    return recall(digest).orElseGet(() -> openInTurn(own.build(), digest, archive));
  }

  private Optional<List<Language.Interpreted>> recall(String digest) {
    return Optional.ofNullable(opened.get(digest)).map(SoftReference::get);
  }

  private List<Language.Interpreted> openInTurn(Build own, String digest, Archive archive) {
    awaitTurn();
    try {
      List<Language.Interpreted> build = recall(digest).orElseGet(() -> open(own, digest, archive));
      opened.values().removeIf(reference -> reference.refersTo(null));
      opened.put(digest, new SoftReference<>(build));
      // A build that shares parts with the sandbox's own may be written under another name.
      opened.put(digestOf(build.get(0)), new SoftReference<>(build));
      return build;
    } finally {
      opening.unlock();
    }
  }

  private void awaitTurn() {
    try {
      if (opening.tryLock(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new SandboxFullException("the session's interpreter is still being loaded; try again");
  }

  private Names namesOf(Language.Interpreted language) {
    Names known = names.get(language.build());
    if (known == null) {
      Map<String, String> parts = new LinkedHashMap<>();
      language
          .build()
          .parts()
          .forEach(part -> parts.put(part.name(), digestOf(out -> write(part, out))));
      known = new Names(digestOf(out -> write(language, parts, out)), parts);
      names.put(language.build(), known);
    }
    return known;
  }

  private static String digestOf(Consumer<StateWriter> contents) {
    MessageDigest digest = Digests.sha256();
    var out = new StateWriter(digest::update);
    contents.accept(out);
    out.cut();
    return hexOf(digest);
  }

  private static String hexOf(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest(), 0, 16);
  }

  private static void write(Build.Part part, StateWriter out) {
    out.list(
        new TreeMap<>(part.files()).entrySet(),
        file -> {
          out.text(file.getKey());
          out.bytes(file.getValue().get());
        });
  }

  private static void write(
      Language.Interpreted language, Map<String, String> parts, StateWriter out) {
    out.number(language.build().abi());
    out.list(
        parts.entrySet(),
        part -> {
          out.text(part.getKey());
          out.text(part.getValue());
        });
    StoredMemory.writeStart(language.fullImage(), out);
  }

  private List<Language.Interpreted> open(Build own, String digest, Archive archive) {
    var heap = new AtomicLong();
    Function<String, StateReader> reader =
        name ->
            read(
                name,
                archive,
                bytes -> {
                  if (heap.addAndGet(bytes) > MAX_BYTES) {
                    throw new InvalidStateException(
                        "the stored state's build is too large for this JVM's heap");
                  }
                });
    StateReader image = reader.apply(digest);
    if (image.upTo(Integer.MAX_VALUE) > own.abi()) {
      throw new InvalidStateException(
          "the stored state was made by a later release: upgrade Cloche");
    }
    Map<String, String> parts = new LinkedHashMap<>();
    image
        .list(MAX_PARTS, () -> Map.entry(image.text(), image.text()))
        .forEach(part -> parts.put(part.getKey(), part.getValue()));
    return own.open(new StoredBuild(parts, image, reader, cache));
  }

  /** The reader's {@code end} checks the digest. */
  private StateReader read(String digest, Archive archive, LongConsumer reserveHeap) {
    StateReader.require(DIGEST.matcher(digest).matches(), "it names no build");
    Source source =
        envelopes.seals().stream()
            .flatMap(seal -> archive.find(idOf(digest, seal)).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidStateException(
                        "the stored state was made by another build of Cloche or of its libraries, which is not stored with it"));
    var parcel = new ParcelReader(envelopes, digest, source, reserveHeap);
    MessageDigest actual = Digests.sha256();
    return new StateReader(
        () -> {
          ByteBuffer piece = parcel.next();
          if (piece == null) {
            StateReader.require(
                hexOf(actual).equals(digest), "its build is not the one that it names");
          } else {
            actual.update(piece.duplicate());
          }
          return piece;
        },
        reserveHeap);
  }

  private Item item(String digest, Consumer<StateWriter> contents) {
    return new Item(
        idOf(digest, envelopes.current()),
        () -> Parcel.of(envelopes, digest, Map.of(), false, contents));
  }

  private static String idOf(String digest, Seal seal) {
    return digest + "-" + HexFormat.of().toHexDigits(seal.id);
  }
}
