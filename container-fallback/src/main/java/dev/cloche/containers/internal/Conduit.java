package dev.cloche.containers.internal;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A bounded pipe of whole chunks, from any threads to one. */
public final class Conduit extends InputStream {
  private static final int MAX_CHUNKS = 64;

  private static final int CHUNK_OVERHEAD_BYTES = 96;

  private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
  private long freeBytes;
  private boolean closed;

  /** Lets it hold this much heap, in however many chunks. */
  synchronized void widen(long bytes) {
    freeBytes += bytes;
    notifyAll();
  }

  /** Waits for room. Returns false if it is closed. */
  synchronized boolean add(byte[] chunk) {
    while (chunks.size() >= MAX_CHUNKS && freeBytes <= 0 && !closed) {
      pause(0);
    }
    if (!closed && chunk.length > 0) {
      chunks.add(ByteBuffer.wrap(chunk));
      freeBytes -= chunk.length + CHUNK_OVERHEAD_BYTES;
      notifyAll();
    }
    return !closed;
  }

  synchronized int chunkCount() {
    return chunks.size();
  }

  /** Returns the next chunk, an empty one if none comes in time, or null at the end. */
  synchronized @Nullable ByteBuffer poll(long millis) {
    if (chunks.isEmpty() && !closed) {
      pause(millis);
    }
    notifyAll();
    return !chunks.isEmpty() ? take() : closed ? null : ByteBuffer.allocate(0);
  }

  @Override
  public synchronized int read(byte[] target, int from, int length) {
    while (chunks.isEmpty() && !closed && length > 0) {
      pause(0);
    }
    ByteBuffer chunk = chunks.peek();
    if (chunk == null) {
      return length == 0 ? 0 : -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(target, from, count);
    if (!chunk.hasRemaining()) {
      take();
      notifyAll();
    }
    return count;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  /** What has been added can still be read. */
  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private ByteBuffer take() {
    ByteBuffer chunk = chunks.remove();
    freeBytes += chunk.capacity() + CHUNK_OVERHEAD_BYTES;
    return chunk;
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private void pause(long millis) {
    try {
      wait(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      close();
    }
  }
}
