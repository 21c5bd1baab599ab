package dev.cloche.kubernetes.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.http.WebSocket;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SendQueueTest {
  /** The cluster's own tests are too slow for CI, which must still notice such an upgrade. */
  @Test
  void thisVersionOfTheClientKeepsItsSocketWhereItIsLookedFor() throws Exception {
    assertThat(SendQueue.socketField().getGenericType().getTypeName())
        .isEqualTo(AtomicReference.class.getName() + "<" + WebSocket.class.getName() + ">");
  }
}
