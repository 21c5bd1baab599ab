package dev.cloche.spi.support;

/** A value cannot cross between host and guest. The message says where in it, and why. */
public class ValueException extends RuntimeException {
  /** Takes the message. */
  public ValueException(String message) {
    super(message);
  }
}
