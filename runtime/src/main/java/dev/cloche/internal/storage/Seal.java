package dev.cloche.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Digests;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Protects bytes with one key or, with none, only against accidents. */
public final class Seal {
  public static final Seal UNENCRYPTED = new Seal(null);

  private static final int SALT_BYTES = 16;
  private static final int TAG_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Tells which key sealed something, and is 0 for none. */
  final int id;

  private final @Nullable SecretKeySpec key;

  private Seal(@Nullable SecretKeySpec key) {
    this.key = key;
    id = key == null ? 0 : ByteBuffer.wrap(digest("id", ByteBuffer.allocate(0))).getInt() | 1;
  }

  public static Seal with(byte[] key) {
    return new Seal(new SecretKeySpec(key, "HmacSHA256"));
  }

  /** A name for contents, which with a key tells nothing of them. */
  byte[] nameOf(ByteBuffer contents) {
    return Arrays.copyOf(digest("name", contents), TAG_BYTES);
  }

  /** Returns the header, and then the bytes as only the same header and context will open them. */
  byte[] close(byte[] header, String context, byte[] bytes) {
    var sealed =
        ByteBuffer.allocate(
                header.length + (key == null ? 0 : SALT_BYTES) + bytes.length + TAG_BYTES)
            .put(header);
    if (key == null) {
      sealed.put(bytes);
      return sealed.put(digest(context, sealed.slice(0, sealed.position())), 0, TAG_BYTES).array();
    }
    byte[] salt = new byte[SALT_BYTES];
    RANDOM.nextBytes(salt);
    try {
      cipher(Cipher.ENCRYPT_MODE, header, context, salt)
          .doFinal(ByteBuffer.wrap(bytes), sealed.put(salt));
      return sealed.array();
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JDK has AES", e);
    }
  }

  /** Undoes {@link #close}, unless anything differs. */
  Optional<ByteBuffer> open(int headerBytes, String context, byte[] sealed) {
    int start = headerBytes + (key == null ? 0 : SALT_BYTES);
    int tag = sealed.length - TAG_BYTES;
    if (tag < start) {
      return Optional.empty();
    }
    if (key == null) {
      byte[] expected = digest(context, ByteBuffer.wrap(sealed, 0, tag));
      return Arrays.equals(expected, 0, TAG_BYTES, sealed, tag, sealed.length)
          ? Optional.of(ByteBuffer.wrap(sealed, start, tag - start))
          : Optional.empty();
    }
    try {
      Cipher cipher =
          cipher(
              Cipher.DECRYPT_MODE,
              Arrays.copyOf(sealed, headerBytes),
              context,
              Arrays.copyOfRange(sealed, headerBytes, start));
      return Optional.of(ByteBuffer.wrap(cipher.doFinal(sealed, start, sealed.length - start)));
    } catch (GeneralSecurityException altered) {
      return Optional.empty();
    }
  }

  /** Each message has a key of its own, since a busy server would soon use up one key's nonces. */
  private Cipher cipher(int mode, byte[] header, String context, byte[] salt)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    var own = new SecretKeySpec(digest("key " + context, ByteBuffer.wrap(salt)), "AES");
    cipher.init(mode, own, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, new byte[12]));
    cipher.updateAAD(header);
    return cipher;
  }

  private byte[] digest(String purpose, ByteBuffer bytes) {
    byte[] prefix = (purpose.length() + ":" + purpose).getBytes(UTF_8);
    if (key == null) {
      MessageDigest digest = Digests.sha256();
      digest.update(prefix);
      digest.update(bytes.duplicate());
      return digest.digest();
    }
    try {
      Mac mac = Mac.getInstance(key.getAlgorithm());
      mac.init(key);
      mac.update(prefix);
      mac.update(bytes.duplicate());
      return mac.doFinal();
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every JDK has HMAC", e);
    }
  }
}
