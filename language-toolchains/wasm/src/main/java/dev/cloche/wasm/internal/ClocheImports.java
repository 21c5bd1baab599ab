package dev.cloche.wasm.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.GuestValues;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.HostCalls;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;

/**
 * The import module {@code cloche}: a module's way to its bindings, in the format of {@link
 * HostCalls}.
 */
public final class ClocheImports {
  private final Memory memory;
  private final Host host;
  private byte[] reply = {};

  ClocheImports(Memory memory, Host host) {
    this.memory = memory;
    this.host = host;
  }

  /** Makes a host call, waits for it, and returns the length of its reply. */
  @Import(module = "cloche", value = "call")
  public int call(int request, int length) {
    HostCalls calls = host.calls();
    calls.start(GuestValues.read(memory, request, length, host.limits()));
    String text;
    while ((text = calls.takeReply()) == null) {
      calls.awaitReply(Long.MAX_VALUE);
    }
    reply = text.getBytes(UTF_8);
    return reply.length;
  }

  /** Copies the last reply to the module's memory. */
  @Import(module = "cloche", value = "read_reply")
  public void readReply(int address) {
    memory.write(address, reply);
  }
}
