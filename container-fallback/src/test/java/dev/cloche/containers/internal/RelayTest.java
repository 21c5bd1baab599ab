package dev.cloche.containers.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayTest {
  /** Returns the streams that were opened, once the relay has read all that it will. */
  private static List<RelayStream> receive(ByteBuffer frames) {
    List<RelayStream> opened = new ArrayList<>();
    byte[] bytes = new byte[frames.flip().remaining()];
    frames.get(bytes);
    var relay =
        new Relay(new ByteArrayInputStream(bytes), new Conduit(), opened::add, Runnable::run);
    relay.receiveAll();
    assertThat(relay.isClosed()).isTrue();
    return opened;
  }

  private static ByteBuffer frame(ByteBuffer frames, int type, int number, int length) {
    return frames.put((byte) type).putInt(number).putInt(length);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, 2147483647",
    "1, 2, -1",
    "9, 2, 0",
    "0, 3, 0",
    "0, 2, 0",
    "4, 2, 0",
    "2, 2, 1"
  })
  void nothingIsReadAfterAFrameOutOfOrder(int type, int number, int length) {
    ByteBuffer frames = frame(ByteBuffer.allocate(100), Relay.OPEN, 2, 0);
    frame(frames, type, number, length);
    assertThat(receive(frame(frames, Relay.OPEN, 4, 0))).hasSize(1);
  }

  @Test
  void aStreamHoldsNoMoreThanItsWindow() throws IOException {
    ByteBuffer frames = frame(ByteBuffer.allocate(200), Relay.OPEN, 2, 0);
    for (int count = 0; count < 10; count++) {
      frame(frames, Relay.DATA, 2, 1).put((byte) count);
    }
    assertThat(receive(frames).get(0).getInputStream().readAllBytes()).containsExactly(0, 1, 2, 3);
  }
}
