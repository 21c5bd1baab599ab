package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Task;
import dev.cloche.spi.support.Charges;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Carries a task's calls of its bindings to the host, and the replies back. {@link Launcher} has
 * the format.
 */
final class HostCallChannel implements Closeable {
  /** As many as a call runs at once. It bounds the replies that wait for the guest to read them. */
  private static final int MAX_UNANSWERED = 16;

  private static final int PIECE_BYTES = 64 * 1024;
  private static final int HEAP_PER_REQUEST_BYTE = 5;
  private static final String NO_ROOM =
      "{\"error\":{\"name\":\"HostError\",\"message\":\"The host has no memory to spare for the answer. Try again, or ask for less.\"}}";

  private final Task task;
  private final LongFunction<MemoryHold> memory;
  private final Exec exec;
  private final Semaphore window = new Semaphore(MAX_UNANSWERED);
  private final Set<Reply> unsent = ConcurrentHashMap.newKeySet();
  private volatile boolean isClosed;
  private volatile @Nullable RuntimeException failure;

  HostCallChannel(Shells shells, Task task, LongFunction<MemoryHold> memory) {
    this.task = task;
    this.memory = memory;
    exec =
        shells
            .start(
                Script.CALLS.with(WorkspaceProcesses.folderOf(task.id())),
                false,
                task.watcher()::checkpoint)
            .checkingWith(() -> {});
  }

  /** Runs until the channel is closed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Answering cannot fail.
  void serve() {
    try {
      Value request;
      for (int count = 0; !isClosed && (request = nextRequest()) != null; count++) {
        int number = count;
        task.watcher().callHost(request).thenAccept(reply -> answer(number, reply));
      }
    } catch (RefusalException noRoom) {
      failure = Halt.overloaded(String.valueOf(noRoom.getMessage()));
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  /** Throws what has broken the channel, which the task cannot go on without. */
  void check() {
    RuntimeException cause = failure;
    if (cause != null) {
      // A call that has met its limit on host calls says so here.
      task.watcher().checkpoint();
      throw cause;
    }
  }

  @Override
  public void close() {
    isClosed = true;
    exec.close();
    window.release();
    unsent.forEach(Reply::release);
  }

  private @Nullable Value nextRequest() {
    window.acquireUninterruptibly();
    try (var charges = new Charges(memory)) {
      var line = new ByteArrayOutputStream();
      for (int next; (next = exec.read()) != '\n'; line.write(next)) {
        if (next < 0) {
          return null;
        }
        Value.checkLength(line.size(), task.limits());
        if (line.size() % PIECE_BYTES == PIECE_BYTES - 1) {
          charges.add((long) HEAP_PER_REQUEST_BYTE * PIECE_BYTES);
        }
      }
      return Value.parse(line.toString(UTF_8));
    }
  }

  private void answer(int number, String text) {
    Reply reply;
    try {
      reply = new Reply(memory.apply(3L * text.length()), number, text);
    } catch (RefusalException noRoom) {
      reply = new Reply(() -> {}, number, NO_ROOM);
    }
    unsent.add(reply);
    exec.reading(reply);
    if (isClosed) {
      reply.release();
    }
  }

  /** It keeps its place in the window, and its memory, until the engine has read it. */
  private final class Reply extends ByteArrayInputStream {
    private final MemoryHold hold;

    Reply(MemoryHold hold, int number, String text) {
      super((number + " " + text + "\n").getBytes(UTF_8));
      this.hold = hold;
    }

    @Override
    public synchronized int read(byte[] target, int from, int length) {
      if (available() == 0) {
        release();
      }
      return super.read(target, from, length);
    }

    void release() {
      if (unsent.remove(this)) {
        hold.close();
        window.release();
      }
    }
  }
}
