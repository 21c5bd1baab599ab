package dev.cloche.containers.internal;

import dev.cloche.ContainerException;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;

/**
 * One short script in a workspace, whose failure is the caller's to hear of.
 *
 * @param what it does, such as "read a.txt"
 */
record Errand(Shells shells, String what) {
  private static final int NOT_FOUND = 44;
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  void run(Command command) {
    run(command, InputStream.nullInputStream(), 0, OutputStream.nullOutputStream());
  }

  void run(Command command, InputStream input) {
    run(command, input, 0, OutputStream.nullOutputStream());
  }

  void run(Command command, InputStream input, long maxOutputBytes, OutputStream output) {
    try (Exec exec = shells.start(command, PATIENCE).reading(input)) {
      byte[] piece = new byte[64 * 1024];
      long room = maxOutputBytes;
      for (int count; (count = exec.read(piece)) >= 0; room -= count) {
        if (count > room) {
          throw failure(
              ContainerException.Reason.REFUSED,
              "it is larger than " + Units.bytes(maxOutputBytes) + ".");
        }
        output.write(piece, 0, count);
      }
      int status = exec.finish(rest -> {});
      if (status != 0) {
        throw failure(
            status == NOT_FOUND
                ? ContainerException.Reason.NOT_FOUND
                : ContainerException.Reason.REFUSED,
            exec.complaint().replaceFirst("^cloche: (line )?\\d+: ", ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ContainerException failure(ContainerException.Reason reason, String cause) {
    return new ContainerException(reason, "Cannot " + what + ": " + cause);
  }
}
