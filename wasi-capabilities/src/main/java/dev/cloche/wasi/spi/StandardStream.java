package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.nio.ByteBuffer;
import java.util.Set;

/** Standard input, output or error of the call that is running. */
final class StandardStream extends OpenFile {
  private final int number;
  private final Quota quota;

  StandardStream(int number, Quota quota) {
    super(Set.of(number == 0 ? FileSystem.Flag.READ : FileSystem.Flag.WRITE));
    this.number = number;
    this.quota = quota;
  }

  @Override
  public void read(ByteBuffer target) {
    if (number != 0) {
      throw Errno.BADF.failure();
    }
    target.put(quota.host().readStdin(target.remaining()));
  }

  @Override
  public void write(ByteBuffer source) {
    switch (number) {
      case 1 -> quota.host().writeStdout(source);
      case 2 -> quota.host().writeStderr(source);
      default -> throw Errno.BADF.failure();
    }
  }

  @Override
  void write(StateWriter out, NodeWriter nodes) {
    out.flag(false);
    out.number(number);
  }

  static OpenFile read(StateReader in, Quota quota) {
    return new StandardStream(in.upTo(2), quota);
  }

  @Override
  OpenFile duplicate(Quota newQuota, NodeCopier nodes) {
    return new StandardStream(number, newQuota);
  }
}
