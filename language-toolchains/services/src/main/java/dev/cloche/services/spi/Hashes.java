package dev.cloche.services.spi;

import dev.cloche.spi.language.Host;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's hashes, in steps between which a call's limits are checked. */
public final class Hashes {
  private static final int PIECE_BYTES = 64 * 1024;
  private static final int BYTES_A_ROUND = 256;

  private Hashes() {}

  /** Takes the JDK's name for a hash, such as {@code SHA-256}. */
  public static byte[] digest(String algorithm, ByteBuffer data, Host host) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      while (data.hasRemaining()) {
        int length = Math.min(PIECE_BYTES, data.remaining());
        host.payForBytes(length);
        digest.update(data.slice(data.position(), length));
        data.position(data.position() + length);
      }
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw unknown(e);
    }
  }

  /** RFC 8018's PBKDF2. The JDK's own takes only text, and cannot be stopped. */
  static byte[] pbkdf2(
      String algorithm, byte[] password, byte[] salt, int iterations, int length, Host host) {
    Mac mac = macOf(algorithm, password);
    byte[] key = new byte[length];
    for (int start = 0, block = 1; start < length; start += mac.getMacLength(), block++) {
      host.payForBytes(salt.length);
      mac.update(salt);
      byte[] round = ByteBuffer.allocate(Integer.BYTES).putInt(block).array();
      for (int iteration = 0; iteration < iterations; iteration++) {
        host.payForBytes(BYTES_A_ROUND);
        round = mac.doFinal(round);
        for (int i = 0; i < round.length && start + i < length; i++) {
          key[start + i] ^= round[i];
        }
      }
    }
    return key;
  }

  private static Mac macOf(String algorithm, byte[] key) {
    String name = "Hmac" + algorithm.replace("SHA-", "SHA");
    try {
      Mac mac = Mac.getInstance(name);
      // The JDK refuses an empty key, and HMAC pads keys with zeros.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, name));
      return mac;
    } catch (GeneralSecurityException e) {
      throw unknown(e);
    }
  }

  private static IllegalArgumentException unknown(Exception cause) {
    return new IllegalArgumentException("unsupported hash type", cause);
  }
}
