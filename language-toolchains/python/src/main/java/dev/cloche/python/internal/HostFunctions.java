package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.services.spi.Services;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.GuestValues;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.GuestSystem;
import java.util.Arrays;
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
          "advice_on_missing_module",
          "has_printed",
          "memory_bytes",
          "ask",
          "set_zone",
          "on_os_error",
          "on_tick",
          "set_ticking",
          "add_thread",
          "switch_to");

  private static final double NANOS_PER_SECOND = 1e9;
  private static final int MAX_NAME_BYTES = 256;

  private final CPython python;
  private final Instance memory;
  private final Host host;
  private final PythonThreads threads;
  private final Supplier<GuestSystem> system;
  private @Nullable Outcome outcome;

  HostFunctions(CPython python, Host host, Supplier<GuestSystem> system, PythonThreads threads) {
    this.threads = threads;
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
      case "has_printed" -> {
        return python.api("PyBool_FromLong", host.hasPrinted() ? 1 : 0);
      }
      case "memory_bytes" -> {
        return python.api("PyLong_FromLong", memory.size());
      }
      case "ask" -> {
        return bytesOrNone(
            python.readBytes(
                argument, (at, length) -> Services.COMMON.answer(memory, at, length, host)));
      }
      case "set_zone" ->
          setZone(
              python.readBytes(
                  argument,
                  (at, length) -> memory.read(at, Math.min(length, LowMemory.MAX_ZONE_BYTES))));
      case "on_os_error" -> memory.writeInt(LowMemory.ON_OS_ERROR, argument);
      case "on_tick" -> memory.writeInt(LowMemory.ON_TICK, argument);
      case "set_ticking" -> threads.setTicking(python.api("PyObject_IsTrue", argument) == 1);
      case "add_thread" -> {
        return python.api("PyLong_FromLong", threads.add(argument));
      }
      case "switch_to" -> threads.switchTo(python.api("PyLong_AsLong", argument));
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

  private void setZone(byte[] variable) {
    memory.write(LowMemory.ZONE, Arrays.copyOf(variable, variable.length + 1));
  }

  private int bytesOrNone(@Nullable String text) {
    return text == null ? python.none() : python.newBytes(text.getBytes(UTF_8));
  }

  private Value valueOf(int json) {
    return python.readBytes(
        json, (at, length) -> GuestValues.read(memory, at, length, host.limits()));
  }
}
