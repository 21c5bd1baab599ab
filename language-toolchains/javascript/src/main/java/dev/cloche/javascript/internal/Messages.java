package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.GuestValues;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Memory;
import org.jspecify.annotations.Nullable;

/** Carries the text of host calls and of a batch's rows. messages.c is the other side. */
final class Messages {
  private static final int NO_MESSAGE = -1;
  private static final byte[] NOTHING = {};

  private final Memory memory;
  private final Host host;

  /** What was too long for the guest's inbox. */
  private byte[] held = NOTHING;

  Messages(Memory memory, Host host) {
    this.memory = memory;
    this.host = host;
  }

  Value read(int address, int length) {
    return GuestValues.read(memory, address, length, host.limits());
  }

  /** Writes a message if it fits, and returns its length in any case. */
  int offer(@Nullable String message, int inbox, int capacity) {
    if (message == null) {
      return NO_MESSAGE;
    }
    held = message.getBytes(UTF_8);
    int length = held.length;
    if (length < capacity) {
      copyHeld(inbox);
    }
    return length;
  }

  void copyHeld(int inbox) {
    memory.write(inbox, held);
    memory.writeByte(inbox + held.length, 0);
    held = NOTHING;
  }
}
