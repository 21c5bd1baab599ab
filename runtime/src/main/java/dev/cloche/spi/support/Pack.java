package dev.cloche.spi.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Named byte strings in one buffer, which is usually a mapped file and so takes no heap. Immutable.
 *
 * <p>It holds a checksum of the rest, a count, and then a name and contents for each entry, each
 * after its length.
 */
public final class Pack {
  private final NavigableMap<String, ByteBuffer> entries = new TreeMap<>();

  private Pack(ByteBuffer in) {
    for (int left = in.getInt(); left > 0; left--) {
      entries.put(UTF_8.decode(next(in)).toString(), next(in));
    }
  }

  /** Reads what {@link #write} wrote, unless it is damaged. */
  public static Optional<Pack> read(ByteBuffer stored) {
    if (stored.remaining() < 2 * Integer.BYTES) {
      return Optional.empty();
    }
    int expected = stored.getInt();
    return checksumOf(stored) == expected ? Optional.of(new Pack(stored)) : Optional.empty();
  }

  /** Joins entries. */
  public static ByteBuffer write(Map<String, byte[]> entries) {
    List<byte[]> parts = new ArrayList<>();
    entries.forEach((name, contents) -> Collections.addAll(parts, name.getBytes(UTF_8), contents));
    long size = parts.stream().mapToLong(part -> Integer.BYTES + part.length).sum();
    var out = ByteBuffer.allocate(Math.toIntExact(2 * Integer.BYTES + size));
    out.position(Integer.BYTES).putInt(entries.size());
    parts.forEach(part -> out.putInt(part.length).put(part));
    return out.putInt(0, checksumOf(out.position(Integer.BYTES))).rewind();
  }

  /** The names that start with a prefix, less that prefix, in order. */
  public List<String> namesUnder(String prefix) {
    return entries.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream()
        .map(name -> name.substring(prefix.length()))
        .toList();
  }

  /** A copy of an entry, if there is one. */
  public byte @Nullable [] find(String name) {
    ByteBuffer entry = entries.get(name);
    if (entry == null) {
      return null;
    }
    byte[] copy = new byte[entry.remaining()];
    entry.get(0, copy);
    return copy;
  }

  /** A copy of an entry that is known to exist. */
  public byte[] get(String name) {
    return requireNonNull(find(name), name);
  }

  /** Reads an entry that is known to exist, without a copy of the whole. */
  public InputStream open(String name) {
    return new ByteBufferBackedInputStream(requireNonNull(entries.get(name), name).duplicate());
  }

  private static ByteBuffer next(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer part = in.slice(in.position(), length);
    in.position(in.position() + length);
    return part;
  }

  private static int checksumOf(ByteBuffer bytes) {
    var checksum = new CRC32C();
    checksum.update(bytes.duplicate());
    return (int) checksum.getValue();
  }
}
