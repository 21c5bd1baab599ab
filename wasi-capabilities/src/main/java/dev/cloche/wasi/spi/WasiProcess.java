package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** WASI preview 1: arguments, environment, clocks, randomness, waiting and exit. */
public final class WasiProcess extends WasiCalls {
  private static final int REALTIME = 0;
  private static final int CLOCKS = 4;
  private static final int SUBSCRIPTION_BYTES = 48;
  private static final int EVENT_BYTES = 32;
  private static final int MAX_SUBSCRIPTIONS = 4096;
  private static final int CLOCK_EVENT = 0;
  private static final int READ_EVENT = 1;
  private static final int LAST_EVENT_TYPE = 2;

  private final List<String> arguments;
  private final Map<String, String> environment;

  /** Takes the whole argument vector and environment that the guest sees. */
  public WasiProcess(
      Memory memory,
      Host host,
      FileTree libraries,
      List<String> arguments,
      Map<String, String> environment) {
    super(memory, host, libraries);
    this.arguments = arguments;
    this.environment = environment;
  }

  @Import(module = WASI, value = "args_sizes_get")
  public int argumentSizes(int countOut, int bytesOut) {
    return writeSizes(arguments, countOut, bytesOut);
  }

  @Import(module = WASI, value = "args_get")
  public int arguments(int pointers, int buffer) {
    return writeStrings(arguments, pointers, buffer);
  }

  @Import(module = WASI, value = "environ_sizes_get")
  public int environmentSizes(int countOut, int bytesOut) {
    return writeSizes(assignments(), countOut, bytesOut);
  }

  @Import(module = WASI, value = "environ_get")
  public int environment(int pointers, int buffer) {
    return writeStrings(assignments(), pointers, buffer);
  }

  @Import(module = WASI, value = "clock_res_get")
  public int clockResolution(int clock, int out) {
    return attempt(
        () -> {
          now(clock);
          memory.writeLong(out, 1000);
        });
  }

  @Import(module = WASI, value = "clock_time_get")
  public int clockTime(int clock, long precision, int out) {
    return attempt(() -> memory.writeLong(out, now(clock)));
  }

  @Import(module = WASI, value = "random_get")
  public int random(int address, int length) {
    host.fillRandom(memory.writableView(address, length));
    return 0;
  }

  @SuppressWarnings("DoNotCallSuggester") // Guests call it.
  @Import(module = WASI, value = "proc_exit")
  public void exit(int code) {
    throw Halt.exit(code);
  }

  @Import(module = WASI, value = "proc_raise")
  public int raise(int signal) {
    return Errno.NOSYS.number();
  }

  @Import(module = WASI, value = "sched_yield")
  public int yieldProcessor() {
    return 0;
  }

  /** Files are always ready, so this sleeps only when every subscription is to a clock. */
  @Import(module = WASI, value = "poll_oneoff")
  public int poll(int subscriptions, int events, int count, int countOut) {
    if (count <= 0 || count > MAX_SUBSCRIPTIONS) {
      return Errno.INVAL.number();
    }
    ByteBuffer in =
        ByteBuffer.wrap(memory.read(subscriptions, count * SUBSCRIPTION_BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    long[] waits = new long[count];
    int failure = attempt(() -> Arrays.setAll(waits, i -> waitOf(in, i * SUBSCRIPTION_BYTES)));
    if (failure != 0) {
      return failure;
    }
    long shortest = Arrays.stream(waits).min().orElseThrow();
    host.sleep(shortest);
    int written = 0;
    for (int i = 0; i < count; i++) {
      if (waits[i] == shortest) {
        writeEvent(in, i * SUBSCRIPTION_BYTES, events + EVENT_BYTES * written++);
      }
    }
    memory.writeInt(countOut, written);
    return 0;
  }

  @Import(module = WASI, value = "sock_accept")
  public int accept(int descriptor, int flags, int out) {
    return noSocket(descriptor);
  }

  @Import(module = WASI, value = "sock_recv")
  public int receive(int descriptor, int vectors, int count, int flags, int sizeOut, int flagsOut) {
    return noSocket(descriptor);
  }

  @Import(module = WASI, value = "sock_send")
  public int send(int descriptor, int vectors, int count, int flags, int sizeOut) {
    return noSocket(descriptor);
  }

  @Import(module = WASI, value = "sock_shutdown")
  public int shutdown(int descriptor, int how) {
    return noSocket(descriptor);
  }

  private int noSocket(int descriptor) {
    int failure = attempt(() -> regular(descriptor));
    return failure != 0 ? failure : Errno.NOTSOCK.number();
  }

  private long waitOf(ByteBuffer in, int at) {
    int type = in.get(at + 8) & 0xFF;
    if (type > LAST_EVENT_TYPE) {
      throw Errno.INVAL.failure();
    }
    if (type != CLOCK_EVENT) {
      return 0;
    }
    long now = now(in.getInt(at + 16));
    long timeout = in.getLong(at + 24) < 0 ? Long.MAX_VALUE : in.getLong(at + 24);
    boolean isAbsolute = (in.getShort(at + 40) & 1) != 0;
    return isAbsolute ? Math.max(0, timeout - now) : timeout;
  }

  private void writeEvent(ByteBuffer in, int at, int out) {
    byte type = in.get(at + 8);
    int error = type == CLOCK_EVENT ? 0 : attempt(() -> file(in.getInt(at + 16)));
    long available =
        type == CLOCK_EVENT || error != 0 ? 0 : availableIn(file(in.getInt(at + 16)), type);
    memory
        .writableView(out, EVENT_BYTES)
        .putLong(in.getLong(at))
        .putLong(error | type << 16)
        .putLong(available)
        .putLong(0);
  }

  /** Only what is left of a regular file can be counted. Anything else has room for a byte. */
  private static long availableIn(OpenFile file, int eventType) {
    Stat stat = file.stat();
    return eventType == READ_EVENT && stat.kind() == Stat.Kind.FILE
        ? Math.max(0, stat.size() - file.seek(0, 1))
        : 1;
  }

  /**
   * A guest is alone on its processor as far as it can tell, so its CPU clocks are its elapsed
   * time.
   */
  private long now(int clock) {
    if (clock < 0 || clock >= CLOCKS) {
      throw Errno.INVAL.failure();
    }
    return clock == REALTIME ? host.epochNanos() : host.elapsedNanos();
  }

  private List<String> assignments() {
    return environment.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .toList();
  }

  private int writeSizes(List<String> strings, int countOut, int bytesOut) {
    int bytes = strings.stream().mapToInt(text -> text.getBytes(UTF_8).length + 1).sum();
    memory.payForBytes(bytes);
    memory.writeInt(countOut, strings.size());
    memory.writeInt(bytesOut, bytes);
    return 0;
  }

  private int writeStrings(List<String> strings, int pointers, int buffer) {
    for (String text : strings) {
      byte[] bytes = (text + '\0').getBytes(UTF_8);
      memory.writeInt(pointers, buffer);
      memory.write(buffer, bytes);
      pointers += Integer.BYTES;
      buffer += bytes.length;
    }
    return 0;
  }
}
