package dev.cloche.services.spi;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.Trap;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers a guest's requests. A request is a list of a service's name and its arguments, and a
 * reply is {@code {"value"}} or {@code {"error"}}. Both are {@link Value} text.
 */
public record Services(Map<String, Service> byName) {
  /** Those that every language has. */
  public static final Services COMMON =
      new Services(
          Map.of(
              "digest",
              (arguments, host) ->
                  Hashes.digest(arguments.text(0), ByteBuffer.wrap(arguments.bytes(1)), host),
              "modPow",
              Services::modPow,
              "pbkdf2",
              (arguments, host) ->
                  Hashes.pbkdf2(
                      arguments.text(0),
                      arguments.bytes(1),
                      arguments.bytes(2),
                      arguments.integer(3, "iterations", 1, Integer.MAX_VALUE),
                      keyLength(arguments, 4),
                      host),
              "scrypt",
              (arguments, host) ->
                  new Scrypt(
                          arguments.integer(2, "N", 2, 1 << 24),
                          arguments.integer(3, "r", 1, 1 << 10),
                          host)
                      .derive(
                          arguments.bytes(0),
                          arguments.bytes(1),
                          arguments.integer(4, "p", 1, 1 << 10),
                          keyLength(arguments, 5))));

  /** A request's text, its objects, and a reply that may be several times as long. */
  private static final int HEAP_PER_REQUEST_BYTE = 32;

  private static final int MAX_REQUEST_BYTES = 32 << 20;
  private static final int MAX_KEY_BYTES = 1 << 16;

  /** A power of such numbers takes a fraction of a second, which nothing can interrupt. */
  private static final int MAX_NUMBER_BYTES = 1024;

  /** Returns these with some more. */
  public Services with(Map<String, Service> more) {
    var all = new HashMap<>(byName);
    all.putAll(more);
    return new Services(Map.copyOf(all));
  }

  /** Takes a request where it lies in a guest's memory. */
  public String answer(Memory memory, int address, int length, Host host) {
    if (Integer.compareUnsigned(length, MAX_REQUEST_BYTES) > 0) {
      return reply("error", "The data is too large. Work on less at a time.");
    }
    long heapBytes = (long) HEAP_PER_REQUEST_BYTE * length;
    host.reserveHeap(heapBytes);
    try {
      return answer(Value.parse(memory.readString(address, length)).toJava(), host);
    } finally {
      host.releaseHeap(heapBytes);
    }
  }

  private String answer(@Nullable Object request, Host host) {
    if (!(request instanceof List<?> parts
        && !parts.isEmpty()
        && parts.get(0) instanceof String name
        && byName.containsKey(name))) {
      throw new Trap("it asked for an unknown service");
    }
    try {
      return reply(
          "value",
          requireNonNull(byName.get(name))
              .answer(new Arguments(parts.subList(1, parts.size())), host));
    } catch (IllegalArgumentException refusal) {
      return reply("error", String.valueOf(refusal.getMessage()));
    } finally {
      host.checkpoint();
    }
  }

  private static String reply(String key, @Nullable Object value) {
    return Value.of(Collections.singletonMap(key, value), Long.MAX_VALUE).text();
  }

  private static int keyLength(Arguments arguments, int index) {
    return arguments.integer(index, "the key's length", 0, MAX_KEY_BYTES);
  }

  /** Takes a base, an exponent and a modulus, each as its bytes from the highest. */
  private static byte[] modPow(Arguments arguments, Host host) {
    BigInteger modulus = numberOf(arguments.bytes(2));
    BigInteger exponent = numberOf(arguments.bytes(1));
    if (modulus.signum() == 0) {
      throw new IllegalArgumentException("the modulus is zero");
    }
    host.payForBytes((long) modulus.bitLength() * exponent.bitLength());
    return numberOf(arguments.bytes(0)).modPow(exponent, modulus).toByteArray();
  }

  private static BigInteger numberOf(byte[] bytes) {
    if (bytes.length > MAX_NUMBER_BYTES) {
      throw new IllegalArgumentException("a number may have " + 8 * MAX_NUMBER_BYTES + " bits");
    }
    return new BigInteger(1, bytes);
  }
}
