package dev.cloche;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.storage.Seal;
import java.util.List;
import java.util.stream.Stream;

/**
 * The operator's keys for stored state. With them, state can be neither read nor forged by someone
 * who can reach only the store. Immutable.
 *
 * <pre>{@code
 * Sandbox.builder().sessionKeys(SessionKeys.of(newKey).orEarlier(oldKey))
 * }</pre>
 */
@CheckReturnValue
public final class SessionKeys {
  private static final int MIN_BYTES = 32;

  final List<Seal> seals;

  private SessionKeys(List<Seal> seals) {
    this.seals = seals;
  }

  /**
   * Returns the key that all state is written with: 32 or more random bytes.
   *
   * @throws IllegalArgumentException if it is shorter
   */
  public static SessionKeys of(byte[] key) {
    return new SessionKeys(List.of()).orEarlier(key);
  }

  /**
   * Also opens what an earlier key has encrypted. A session's next call writes it with the new one.
   */
  public SessionKeys orEarlier(byte[] key) {
    if (key.length < MIN_BYTES) {
      throw new IllegalArgumentException(
          "a key must have at least " + MIN_BYTES + " bytes, but has " + key.length);
    }
    return with(Seal.with(key));
  }

  /** Also opens what was stored with no key, which is otherwise refused as a forgery. */
  public SessionKeys orUnencrypted() {
    return with(Seal.UNENCRYPTED);
  }

  private SessionKeys with(Seal seal) {
    return new SessionKeys(Stream.concat(seals.stream(), Stream.of(seal)).toList());
  }
}
