package dev.cloche.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
  void aBuildCannotPassForAnother() {
    var envelopes = new Envelopes(List.of(Seal.UNENCRYPTED));
    Pack pack =
        Pack.read(ByteBuffer.wrap(Resources.bytes(getClass(), "/stored-1/with-interpreter")))
            .orElseThrow();
    String claimed = "f".repeat(32);
    String state =
        ISO_8859_1
            .decode(envelopes.open("saved acme", pack.get("state"), 1 << 20, unused -> {}))
            .toString();
    String image =
        pack.namesUnder("").stream()
            .map(name -> name.split("-", 2)[0])
            .filter(name -> name.length() == 32 && state.contains(name))
            .findAny()
            .orElseThrow();
    byte[] forged =
        Pack.write(
                Map.of(
                    "state",
                    envelopes.close("saved acme", ISO_8859_1.encode(state.replace(image, claimed))),
                    claimed + "-00000000",
                    envelopes.close(
                        claimed,
                        envelopes.open(
                            image, pack.get(image + "-00000000"), 1 << 20, unused -> {}))))
            .array();

    try (Sandbox sandbox = Sandbox.create()) {
      assertThatThrownBy(() -> sandbox.session("puppet").tenant("acme").restore(forged))
          .hasMessageContaining("not the one that it names");
    }
  }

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
