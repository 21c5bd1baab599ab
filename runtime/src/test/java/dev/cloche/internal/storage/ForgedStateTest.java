package dev.cloche.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.InvalidStateException;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.Resources;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** With no key, anyone can make state whose checksum holds. */
class ForgedStateTest {
  @Test
  void forgedStateIsRefusedOrRunsLikeAnyGuest() {
    var envelopes = new Envelopes(List.of(Seal.UNENCRYPTED));
    byte[] sealed =
        Pack.read(ByteBuffer.wrap(Resources.bytes(getClass(), "/stored-1/plain")))
            .orElseThrow()
            .get("state");
    byte[] original = envelopes.open("saved acme", sealed, 1 << 20, unused -> {}).array();
    var random = new Random(1);
    int opened = 0;
    try (Sandbox sandbox = Sandbox.builder().memoryBudgetBytes(64 << 20).build()) {
      for (int round = 0; round < 3000; round++) {
        byte[] forged = original.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
          forged[random.nextInt(forged.length)] = (byte) random.nextInt();
        }
        byte[] saved =
            Pack.write(Map.of("state", envelopes.close("saved acme", ByteBuffer.wrap(forged))))
                .array();
        try (Session session = sandbox.session("puppet").tenant("acme").restore(saved);
            Session fork = session.fork()) {
          assertThat(fork.run("count").status()).isIn(Status.OK, Status.LIMIT_EXCEEDED);
          opened++;
        } catch (InvalidStateException | SandboxFullException refusal) {
          assertThat(refusal).hasMessageContaining("stored state");
        }
      }
      assertThat(opened).isBetween(100, 2900);
      assertThat(sandbox.memoryInUse("acme")).isZero();
    }
  }
}
