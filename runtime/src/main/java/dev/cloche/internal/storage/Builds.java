package dev.cloche.internal.storage;

import dev.cloche.InvalidStateException;
import dev.cloche.internal.call.Languages;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.SideModule;
import dev.cloche.spi.wasm.StoredMemory;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names builds by digest, writes them, and opens those that are not the sandbox's own. A build is
 * stored as an image, which has its snapshot and names its parts, and as those parts.
 */
public final class Builds {
  /** Other builds that stay open with no session in memory. Each may take a few hundred MiB. */
  private static final int MAX_KEPT_OPEN = 3;

  private static final int MAX_PARTS = 10_000;
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 2;

  /** Does slow work, unless its result is in the libraries' cache. */
  public interface Cache {
    Pack get(String key, String subject, Supplier<Map<String, byte[]>> work);
  }

  /** An image or a part, under the id that it is stored by. It is written on demand. */
  public record Item(String id, Supplier<Parcel> parcel) {}

  private final Languages languages;
  private final Envelopes envelopes;
  private final Cache cache;
  private final Map<Build, String> digests = Collections.synchronizedMap(new WeakHashMap<>());

  /** The most recently used last. One is opened at a time, since that takes much memory. */
  private final Map<String, List<Language.Interpreted>> opened =
      Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true));

  private final Object opening = new Object();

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
    List<Item> items = new ArrayList<>();
    for (Build.Part part : language.build().parts()) {
      items.add(
          item(
              part.name(),
              out ->
                  out.list(
                      new TreeMap<>(part.files()).entrySet(),
                      file -> {
                        out.text(file.getKey());
                        out.bytes(file.getValue().get());
                      })));
    }
    items.add(item(digestOf(language), out -> writeImage(language, out)));
    return items;
  }

  String digestOf(Language.Interpreted language) {
    String known = digests.get(language.build());
    if (known != null) {
      return known;
    }
    MessageDigest digest = Digests.sha256();
    var out = new StateWriter(digest::update);
    writeImage(language, out);
    out.cut();
    String name = HexFormat.of().formatHex(digest.digest(), 0, 16);
    digests.put(language.build(), name);
    return name;
  }

  List<Language.Interpreted> find(
      String tenant, String languageName, String digest, Archive archive) {
    Language.Interpreted own = languages.interpreted(tenant, languageName);
    if (digestOf(own).equals(digest)) {
      return languages.sharing(tenant, own);
    }
    StateReader.require(digest.matches("\\p{XDigit}{32}"), "it names no build");

    String key = languageName + "/" + digest;
    List<Language.Interpreted> build = opened.get(key);
    if (build != null) {
      return build;
    }
    synchronized (opening) {
      build = opened.get(key);
      if (build == null) {
        build = open(own.build(), digest, archive);
        keep(key, build);
      }
      return build;
    }
  }

  private void keep(String key, List<Language.Interpreted> build) {
    synchronized (opened) {
      opened.put(key, build);
      if (opened.size() > MAX_KEPT_OPEN) {
        opened.remove(opened.keySet().iterator().next());
      }
    }
  }

  private static void writeImage(Language.Interpreted language, StateWriter out) {
    out.number(language.build().abi());
    out.list(language.build().parts(), part -> out.text(part.name()));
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
    List<Language.Interpreted> build =
        own.open(new StoredBuild(image.list(MAX_PARTS, image::text), image, reader, cache));
    digests.put(build.get(0).build(), digest);
    return build;
  }

  private StateReader read(String name, Archive archive, LongConsumer reserveHeap) {
    StateReader.require(name.matches("[\\w-]{1,100}"), "it names a part that cannot be one");
    for (Seal seal : envelopes.seals()) {
      Optional<Source> source = archive.find(idOf(name, seal));
      if (source.isPresent()) {
        return new ParcelReader(envelopes, name, source.get(), reserveHeap).in;
      }
    }
    throw new InvalidStateException(
        "the stored state was made by another build of Cloche or of its libraries, which is not stored with it");
  }

  private Item item(String name, Consumer<StateWriter> contents) {
    return new Item(
        idOf(name, envelopes.current()),
        () -> Parcel.of(envelopes, name, Map.of(), false, contents));
  }

  private static String idOf(String name, Seal seal) {
    return name + "-" + HexFormat.of().toHexDigits(seal.id);
  }

  private record StoredBuild(
      List<String> partNames, StateReader image, Function<String, StateReader> parts, Cache cache)
      implements Build.Stored {
    @Override
    public Map<String, byte[]> read(String partName) {
      StateReader in = parts.apply(partName);
      Map<String, byte[]> files = new HashMap<>();
      in.list(Integer.MAX_VALUE, () -> Map.entry(in.text(), in.bytes(1 << 30)))
          .forEach(file -> files.put(file.getKey(), file.getValue()));
      return files;
    }

    @Override
    public Image start(Image compiled, IntFunction<@Nullable SideModule> sideModules) {
      return StoredMemory.readStart(image, compiled, sideModules);
    }

    @Override
    public Pack prepare(String key, String subject, Supplier<Map<String, byte[]>> work) {
      return cache.get(key, subject, work);
    }
  }
}
