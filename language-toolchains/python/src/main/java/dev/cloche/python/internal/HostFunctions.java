package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.GuestValues;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.GuestSystem;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The module that _cloche_host.pyi documents. A guest may pass it anything.
 *
 * <p>CPython calls every C function through one import, the trampoline. These functions have
 * negative addresses, which the trampoline sends here.
 */
final class HostFunctions {
  static final List<String> NAMES =
      List.of(
          "sleep",
          "needs_container",
          "has_writable_files",
          "has_read_stdin",
          "finish",
          "fail",
          "exit",
          "start_host_call",
          "take_reply",
          "await_reply",
          "next_row",
          "display",
          "advice_on_missing_module");

  private static final double NANOS_PER_SECOND = 1e9;
  private static final int MAX_NAME_BYTES = 256;

  private final CPython python;
  private final Instance memory;
  private final Host host;
  private final Supplier<GuestSystem> system;
  private @Nullable Outcome outcome;

  HostFunctions(CPython python, Host host, Supplier<GuestSystem> system) {
    this.python = python;
    this.memory = python.instance;
    this.host = host;
    this.system = system;
  }

  static int addressOf(String name) {
    return ~NAMES.indexOf(name);
  }

  static long nanosOf(double seconds) {
    return (long) Math.ceil(seconds * NANOS_PER_SECOND);
  }

  /** What the guest has reported of its end. */
  @Nullable Outcome outcome() {
    return outcome;
  }

  int call(int address, int argument) {
    switch (~address < NAMES.size() ? NAMES.get(~address) : "") {
      case "sleep" -> host.sleep(nanosOf(python.toDouble(argument)));
      case "needs_container" ->
          throw Halt.needsContainer(
              python.readBytes(
                  argument,
                  (at, length) -> memory.readString(at, Math.min(length, MAX_NAME_BYTES))));
      case "has_writable_files" -> {
        return python.api("PyBool_FromLong", system.get().descriptors().hasWritableFiles() ? 1 : 0);
      }
      case "has_read_stdin" -> {
        return python.api("PyBool_FromLong", host.hasReadStdin() ? 1 : 0);
      }
      case "start_host_call" -> {
        return python.api("PyLong_FromLong", host.calls().start(valueOf(argument)));
      }
      case "take_reply" -> {
        return bytesOrNone(host.calls().takeReply());
      }
      case "next_row" -> {
        Outcome last = outcome;
        outcome = null;
        return bytesOrNone(host.nextRow(last));
      }
      case "await_reply" -> host.calls().awaitReply(nanosOf(python.toDouble(argument)));
      case "display" -> host.display(valueOf(argument));
      case "advice_on_missing_module" -> {
        return bytesOrNone(host.adviceOnMissingModule());
      }
      case "finish" -> outcome = Outcome.ok(valueOf(argument));
      case "fail" ->
          outcome =
              Outcome.failed(
                  python.readBytes(
                      argument, (at, length) -> GuestValues.readError(memory, at, length)));
      case "exit" -> throw Halt.exit(python.api("PyLong_AsLong", argument));
      default -> throw new Trap("undefined element");
    }
    return python.none();
  }

  private int bytesOrNone(@Nullable String text) {
    return text == null ? python.none() : python.newBytes(text.getBytes(UTF_8));
  }

  private Value valueOf(int json) {
    return python.readBytes(
        json, (at, length) -> GuestValues.read(memory, at, length, host.limits()));
  }
}
