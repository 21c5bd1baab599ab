package dev.cloche.internal.isolate;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.internal.call.Meter;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.support.ThreadMaker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;

/** A call's standard input. Waiting for it does not put off the deadline. */
final class StandardInput {
  private static final int MAX_PIECE_BYTES = 64 * 1024;

  /** A read that never returns keeps its thread after its call has ended. */
  private static final Semaphore READERS = new Semaphore(512);

  private final InputStream stream;
  private final Meter meter;
  private boolean hasGivenAny;

  StandardInput(InputStream stream, Meter meter) {
    this.stream = stream;
    this.meter = meter;
  }

  boolean hasGivenAny() {
    return hasGivenAny;
  }

  byte[] read(int maxLength) {
    byte[] piece = readInTime(maxLength);
    hasGivenAny |= piece.length > 0;
    return piece;
  }

  private byte[] readInTime(int maxLength) {
    try {
      if (stream instanceof ByteArrayInputStream) {
        return readNow(maxLength);
      }
      // Nothing can wake a thread that is blocked in a read, so another one does the reading.
      var piece =
          CompletableFuture.supplyAsync(() -> readNow(maxLength), StandardInput::startReader);
      var announced = piece.whenComplete((bytes, failure) -> meter.wakeSleeper());
      meter.await(piece::isDone, Long.MAX_VALUE);
      return announced.join();
    } catch (CompletionException e) {
      throw new Halt(
          Outcome.stopped(
              Status.ERROR, GuestError.of("InputError", "Standard input cannot be read.")));
    }
  }

  private byte[] readNow(int maxLength) {
    byte[] piece = new byte[Math.min(maxLength, MAX_PIECE_BYTES)];
    try {
      return Arrays.copyOf(piece, Math.max(0, stream.read(piece)));
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }

  private static void startReader(Runnable read) {
    if (!READERS.tryAcquire()) {
      throw Halt.overloaded("Too many calls are waiting for standard input. Try again.");
    }
    try {
      ThreadMaker.DAEMONS
          .make(
              "cloche-stdin",
              0,
              () -> {
                try {
                  read.run();
                } finally {
                  READERS.release();
                }
              })
          .start();
    } catch (OutOfMemoryError noThread) {
      READERS.release();
      throw noThread;
    }
  }
}
