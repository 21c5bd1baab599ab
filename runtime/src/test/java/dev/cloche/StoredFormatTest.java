package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.Resources;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under {@code stored-1} were written in format 1, and must open in every release. */
class StoredFormatTest {
  private static final SessionKeys KEY =
      SessionKeys.of("a key that is long enough for this".getBytes(UTF_8));
  private static final SessionKeys OTHER_KEY = SessionKeys.of(new byte[32]);

  @AutoClose private final Sandbox plain = Sandbox.create();
  @AutoClose private final Sandbox keyed = Sandbox.builder().sessionKeys(KEY).build();

  private static byte[] fixture(String name) {
    return Resources.bytes(StoredFormatTest.class, "/stored-1/" + name);
  }

  static Session suspendedIn(Sandbox sandbox) {
    Session session = sandbox.session("puppet").tenant("acme").open();
    session.run("count; count");
    session.run(
        Puppet.job("count; ask {'name': 'approve', 'args': [{'n': 5}]}; hear")
            .bind("approve", Binding.answeredByCaller("{}"))
            .args(List.of("a"))
            .env("B", "é")
            .limits(Limits.defaults().hostCalls(7)));
    return session;
  }

  private static Session restore(Sandbox sandbox, byte[] saved) {
    return sandbox.session("puppet").tenant("acme").restore(saved);
  }

  private static byte[] withState(byte[] saved, UnaryOperator<byte[]> change) {
    return Pack.write(
            Map.of(
                "state",
                change.apply(Pack.read(ByteBuffer.wrap(saved)).orElseThrow().get("state"))))
        .array();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "encrypted", "with-interpreter"})
  void aSuspendedSessionOfFormatOneGoesOn(String name) {
    Session session = restore(name.equals("encrypted") ? keyed : plain, fixture(name));
    Pending pending = session.pending().get(0);

    assertThat(pending.arguments()).isEqualTo(Map.of("n", 5));
    assertThat(session.fork().run("print").value()).isEqualTo(2);
    Result result = session.resume(List.of(pending.answer(true)));
    assertThat(result.stdout()).isEqualTo("{\"id\":0,\"value\":true}[a]{B=é}7");
    assertThat(result.value()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void stateThatIsCutOrAlteredAnywhereIsRefused(boolean hasKey) {
    Sandbox sandbox = hasKey ? keyed : plain;
    byte[] saved = suspendedIn(sandbox).save();
    int length = Pack.read(ByteBuffer.wrap(saved)).orElseThrow().get("state").length;

    for (int place : IntStream.range(0, length).toArray()) {
      UnaryOperator<byte[]> flip =
          state -> {
            state[place] ^= 4;
            return state;
          };
      for (byte[] bad :
          List.of(
              Arrays.copyOf(saved, place),
              withState(saved, flip),
              withState(saved, state -> Arrays.copyOf(state, place)))) {
        assertThatExceptionOfType(InvalidStateException.class)
            .isThrownBy(() -> restore(sandbox, bad));
      }
    }
    assertThat(restore(sandbox, saved).pending()).hasSize(1);
  }

  @Test
  void aRefusalNamesItsCause() {
    byte[] saved = fixture("plain");

    assertThatThrownBy(
            () ->
                restore(
                    plain, withState(saved, state -> ByteBuffer.wrap(state).put((byte) 2).array())))
        .hasMessageContaining("has format 2, but this release reads up to format 1");
    assertThatThrownBy(
            () ->
                restore(
                    plain,
                    withState(saved, state -> ByteBuffer.wrap(state).putInt(5, 1 << 30).array())))
        .hasMessageContaining("too large");
    assertThatThrownBy(() -> plain.session("puppet").tenant("other").restore(saved))
        .hasMessageContaining("another tenant's");
    assertThatThrownBy(() -> restore(plain, fixture("encrypted")))
        .hasMessageContaining("a key that the sandbox does not have");
    assertThatThrownBy(() -> restore(keyed, saved)).hasMessageContaining("not encrypted");
  }

  @Test
  void aNewKeyCanOpenWhatEarlierOnesAndNoneHaveWritten() {
    SessionKeys keys =
        OTHER_KEY.orEarlier("a key that is long enough for this".getBytes(UTF_8)).orUnencrypted();
    try (Sandbox changing = Sandbox.builder().sessionKeys(keys).build();
        Sandbox changed = Sandbox.builder().sessionKeys(OTHER_KEY).build()) {
      for (String name : List.of("plain", "encrypted")) {
        assertThat(restore(changed, restore(changing, fixture(name)).save()).pending()).hasSize(1);
      }
    }
  }
}
