package dev.cloche.internal.storage;

import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.isolate.Suspension;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.spi.support.ValueException;
import dev.cloche.spi.wasm.StoredMemory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** Writes and reads a {@link GuestState}. It names its build by a digest. */
public final class StateCodec {
  /** A smaller state is all in its manifest. */
  private static final int SMALL_BYTES = 256 << 10;

  /** A state that has been read, with its chunks as {@link Parcel#chunks} gives them. */
  public record Read(GuestState state, Map<String, Integer> chunks) {}

  private final Envelopes envelopes;
  private final Builds builds;

  public StateCodec(Envelopes envelopes, Builds builds) {
    this.envelopes = envelopes;
    this.builds = builds;
  }

  /** The context says whose it is, and must be the same when it is read. */
  public Parcel write(GuestState state, String context, Map<String, Integer> stored) {
    return Parcel.of(
        envelopes,
        context,
        stored,
        state.heapBytes() <= SMALL_BYTES,
        out -> {
          if (out.flag(!state.build().isEmpty())) {
            write(state, state.build().get(0), out);
          }
        });
  }

  /**
   * Reads a state.
   *
   * @param archive where its build is, unless that is the one that its tenant has now
   */
  public Read read(
      Source source, String context, String tenant, Archive archive, LongConsumer reserveHeap) {
    var parcel = new ParcelReader(envelopes, context, source, reserveHeap);
    var in = new StateReader(parcel::next, reserveHeap);
    try {
      GuestState state =
          in.flag()
              ? read(in, builds.find(tenant, in.text(), in.text(), archive))
              : GuestState.NONE;
      in.end();
      return new Read(state, parcel.chunks);
    } catch (IllegalArgumentException | ValueException e) {
      throw StateReader.damaged(String.valueOf(e.getMessage()));
    }
  }

  private void write(GuestState state, Language.Interpreted language, StateWriter out) {
    out.text(language.name());
    out.text(builds.digestOf(language));
    out.flag(state.settled() != null);
    if (state.settled() != null) {
      write(state.settled(), language, out);
    }
    Suspension suspension = state.suspension();
    out.flag(suspension != null);
    if (suspension != null) {
      write(suspension.guest(), language, out);
      out.number(suspension.nextNumber());
      out.list(
          suspension.pending(),
          call -> {
            out.text(call.id());
            out.number(call.number());
            out.text(call.name());
            out.text(call.arguments().text());
          });
    }
    out.flag(state.settings() != null);
    if (state.settings() != null) {
      state.settings().write(out);
    }
  }

  private static GuestState read(StateReader in, List<Language.Interpreted> build) {
    Language.Interpreted language = build.get(0);
    SavedState settled = in.flag() ? readGuest(in, language) : null;
    Suspension suspension =
        in.flag()
            ? new Suspension(
                readGuest(in, language),
                in.upTo(Integer.MAX_VALUE / 2),
                in.list(
                    Integer.MAX_VALUE,
                    () ->
                        new PendingCall(
                            in.text(),
                            in.upTo(Integer.MAX_VALUE),
                            in.text(),
                            Value.parse(in.text()))))
            : null;
    JobSettings settings = in.flag() ? JobSettings.read(in) : null;
    StateReader.require(suspension == null || settings != null, "its suspended call has no job");
    return new GuestState(build, settled, suspension, settings);
  }

  private static void write(SavedState guest, Language.Interpreted language, StateWriter out) {
    out.number(guest.elapsedNanos());
    out.number(
        System.currentTimeMillis()
            - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - guest.savedAtNanos()));
    StoredMemory.write(guest.memory(), language.fullImage(), out);
    out.flag(guest.system() != null);
    if (guest.system() != null) {
      guest.system().write(out);
    }
  }

  /** The guest's clock has run on meanwhile, though not backwards if this server's is behind. */
  private static SavedState readGuest(StateReader in, Language.Interpreted language) {
    long elapsedNanos = in.number();
    long ageNanos =
        TimeUnit.MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - in.number()));
    Build build = language.build();
    return new SavedState(
        StoredMemory.readDelta(in, language.fullImage(), build::sideModule),
        in.flag() ? build.readSystem(in) : null,
        elapsedNanos,
        System.nanoTime() - ageNanos);
  }
}
