package dev.cloche.internal.storage;

import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.StateReader;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** A session as bytes for the application to keep: a {@link Pack} of manifests and chunks. */
public final class SavedBytes {
  private static final String STATE = "state";

  private final StateCodec codec;
  private final Builds builds;
  private final Archive stored;

  /** Takes where to look for a build that the bytes do not hold. */
  public SavedBytes(StateCodec codec, Builds builds, Archive stored) {
    this.codec = codec;
    this.builds = builds;
    this.stored = stored;
  }

  public byte[] write(GuestState state, String tenant, boolean withBuild) {
    Map<String, byte[]> entries = new TreeMap<>();
    add(STATE, codec.write(state, contextOf(tenant), Map.of()), entries);
    if (withBuild && !state.build().isEmpty()) {
      builds
          .itemsOf(state.build().get(0))
          .forEach(item -> add(item.id(), item.parcel().get(), entries));
    }
    return Pack.write(entries).array();
  }

  public GuestState read(byte[] bytes, String tenant, LongConsumer reserveHeap) {
    Pack pack = packOf(bytes);
    Archive own =
        id ->
            Optional.ofNullable(pack.find(id))
                .map(
                    manifest ->
                        new Source(
                            manifest,
                            names ->
                                names.stream()
                                    .filter(name -> pack.find(id + "/" + name) != null)
                                    .collect(
                                        Collectors.toMap(
                                            name -> name, name -> pack.get(id + "/" + name)))));
    Source source = own.find(STATE).orElseThrow(() -> StateReader.damaged("it holds no session"));
    return codec.read(source, contextOf(tenant), tenant, own.or(stored), reserveHeap).state();
  }

  private static Pack packOf(byte[] bytes) {
    try {
      return Pack.read(ByteBuffer.wrap(bytes))
          .orElseThrow(
              () ->
                  StateReader.damaged("it has been altered or cut short, or is no saved session"));
    } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
      throw StateReader.damaged("it is no saved session");
    }
  }

  private static void add(String id, Parcel parcel, Map<String, byte[]> entries) {
    entries.put(id, parcel.manifest());
    parcel.added().forEach((name, chunk) -> entries.put(id + "/" + name, chunk));
  }

  private static String contextOf(String tenant) {
    return "saved " + tenant;
  }
}
