package dev.cloche.internal.isolate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.Batch;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.job.GuestPaths;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.wasm.Image;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that has passed every check that needs no guest, with its program made ready. */
record IsolateJob(Call call, Language language, Program program, BorrowedState state) {
  private static final int CALL_OVERHEAD_BYTES = 1536;

  static IsolateJob of(Call call, Language language, BorrowedState state) {
    JobSpec job = call.job();
    Program.Mode mode = call.request().mode();
    GuestPaths.check(job.inputs().files(), job.limits());
    if (language instanceof Language.Interpreted interpreted) {
      checkRoomFor(interpreted, job.limits().memoryBytes());
      return new IsolateJob(call, language, job.textProgram(mode), state);
    }
    if (job.source().scriptPath() != null) {
      throw new InvalidJobException("language", language.name() + " has no scripts");
    }
    return new IsolateJob(call, language, job.binaryProgram(mode), state);
  }

  JobSpec spec() {
    return call.job();
  }

  @Nullable Batch batch() {
    return call.request().batch();
  }

  /** The heap that the call holds from its admission, apart from what the caller's job does. */
  long heapBytes() {
    return CALL_OVERHEAD_BYTES
        + 2L * (program.code().length() + program.input().text().length())
        + (spec().source().module() == null ? program.module().length : 0)
        + (batch() == null ? 0 : Batch.HEAP_BYTES);
  }

  Image image(Host host) {
    if (language instanceof Language.Interpreted interpreted) {
      return call.request().parent() == null
          ? interpreted.imageFor(program, host.files())
          : interpreted.fullImage();
    }
    return ((Language.Compiled) language).imageOf(program, host);
  }

  /** The program's own text, if that is where its language says that it is. */
  byte @Nullable [] programAt(String path) {
    boolean isThere =
        language instanceof Language.Interpreted interpreted
            && program.function() == null
            && path.equals(interpreted.mainFile());
    return isThere ? program.code().getBytes(UTF_8) : null;
  }

  /** What the author of a program can do about a module that is missing. */
  String adviceOnMissingModule() {
    List<String> libraries =
        language instanceof Language.Interpreted interpreted ? interpreted.libraries() : List.of();
    String present =
        libraries.isEmpty()
            ? "This sandbox has only the standard library."
            : "This sandbox has the standard library and: " + String.join(", ", libraries) + ".";
    boolean hasContainers = call.quotas().maxContainers() > 0 && call.request().parent() == null;
    return present
        + " Do without the module, "
        + (hasContainers ? "give the job needs: [\"packages\"] for a container, " : "")
        + "or have the sandbox's operator add it to its libraries.";
  }

  private static void checkRoomFor(Language.Interpreted language, long cap) {
    long needed = language.image().footprintBytes();
    if (cap < needed) {
      throw new InvalidJobException(
          "limits.memoryBytes",
          "is %s, but %s needs %s MiB to start"
              .formatted(Units.bytes(cap), language.name(), (needed >> 20) + 1));
    }
  }
}
