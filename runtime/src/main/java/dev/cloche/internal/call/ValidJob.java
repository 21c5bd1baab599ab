package dev.cloche.internal.call;

import dev.cloche.InvalidJobException;
import dev.cloche.spi.Host;
import dev.cloche.spi.Language;
import dev.cloche.spi.Program;
import dev.cloche.spi.Units;
import dev.cloche.spi.Value;
import dev.cloche.spi.ValueException;
import dev.cloche.spi.wasm.Image;
import java.util.Base64;
import java.util.Objects;

/** A job that has passed every check that needs no guest, with its program made ready. */
public record ValidJob(JobSpec spec, Language language, Program program) {
  private static final int MAX_CODE_CHARS = 16 << 20;
  private static final int CALL_OVERHEAD_BYTES = 1536;
  private static final byte[] NO_MODULE = {};

  static ValidJob of(JobSpec spec, Language language) {
    GuestPaths.check(spec.files, spec.limits);
    if (language instanceof Language.Interpreted interpreted) {
      checkRoomFor(interpreted, spec.limits.memoryBytes());
      return new ValidJob(spec, language, textProgramOf(spec));
    }
    if (spec.scriptPath != null) {
      throw new InvalidJobException("language", language.name() + " has no scripts");
    }
    return new ValidJob(
        spec,
        language,
        new Program(spec.mode, "", moduleOf(spec), spec.function, inputOf(spec), ""));
  }

  /** Checks and cleans a program that is source text. */
  public static Program textProgramOf(JobSpec spec) {
    if (spec.function != null
        && spec.mode != Program.Mode.CALL
        && spec.mode != Program.Mode.BATCH) {
      throw new InvalidJobException("export", "only a wasm module's exports can be called");
    }
    if (spec.code.length() > MAX_CODE_CHARS) {
      throw new InvalidJobException("code", "is longer than " + Units.bytes(MAX_CODE_CHARS));
    }
    boolean isScript = spec.scriptPath != null && spec.mode == Program.Mode.RUN;
    return new Program(
        isScript ? Program.Mode.SCRIPT : spec.mode,
        SourceText.clean(spec.code),
        NO_MODULE,
        spec.function,
        inputOf(spec),
        Objects.requireNonNullElse(spec.scriptPath, ""));
  }

  /** The heap that the call holds from its admission, apart from what the caller's job does. */
  long heapBytes() {
    return CALL_OVERHEAD_BYTES
        + 2L * (program.code().length() + program.input().text().length())
        + (spec.module == null ? program.module().length : 0)
        + (spec.batch == null ? 0 : Batch.HEAP_BYTES);
  }

  Image image(Host host) {
    return language instanceof Language.Interpreted interpreted
        ? interpreted.image()
        : ((Language.Compiled) language).imageOf(program, host);
  }

  private static void checkRoomFor(Language.Interpreted language, long cap) {
    long needed = language.image().snapshot().footprintBytes();
    if (cap < needed) {
      throw new InvalidJobException(
          "limits.memoryBytes",
          "is %s, but %s needs %s MiB to start"
              .formatted(Units.bytes(cap), language.name(), (needed >> 20) + 1));
    }
  }

  private static byte[] moduleOf(JobSpec spec) {
    try {
      // The base64 command wraps its lines.
      return spec.module != null
          ? spec.module
          : Base64.getDecoder().decode(spec.code.replaceAll("\\s+", ""));
    } catch (IllegalArgumentException e) {
      throw new InvalidJobException("code", "must be a binary module in base64");
    }
  }

  private static Value inputOf(JobSpec spec) {
    try {
      return Value.of(spec.input, spec.limits.memoryBytes());
    } catch (ValueException e) {
      throw new InvalidJobException("input", e.getMessage());
    }
  }
}
