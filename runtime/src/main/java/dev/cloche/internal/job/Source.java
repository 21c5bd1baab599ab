package dev.cloche.internal.job;

import dev.cloche.InvalidJobException;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.Units;
import java.util.Base64;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a job runs.
 *
 * @param module a binary program that was given as bytes. Nothing writes to them
 * @param function what to call in place of the program
 * @param scriptPath where in the working directory the code is taken to be
 */
@SuppressWarnings("ArrayRecordComponent")
public record Source(
    String language,
    String code,
    byte @Nullable [] module,
    @Nullable String function,
    @Nullable String scriptPath) {
  /** The language that only containers have. */
  public static final String SHELL = "shell";

  private static final int MAX_CODE_CHARS = 16 << 20;
  private static final byte[] NO_MODULE = {};

  static Source of(String language, String code) {
    return new Source(language, code, null, null, null);
  }

  public boolean isShell() {
    return language.equalsIgnoreCase(SHELL);
  }

  public Source withCode(String code) {
    return new Source(language, code, module, function, scriptPath);
  }

  public Source withModule(byte[] module) {
    return new Source(language, code, module, function, scriptPath);
  }

  public Source calling(String function) {
    return new Source(language, code, module, function, scriptPath);
  }

  public Source asScript(String scriptPath) {
    return new Source(language, code, module, function, scriptPath);
  }

  Program asText(Program.Mode mode, Supplier<Value> input) {
    if (function != null && mode != Program.Mode.CALL && mode != Program.Mode.BATCH) {
      throw new InvalidJobException("export", "only a wasm module's exports can be called");
    }
    if (code.length() > MAX_CODE_CHARS) {
      throw new InvalidJobException("code", "is longer than " + Units.bytes(MAX_CODE_CHARS));
    }
    return new Program(
        scriptPath != null && mode == Program.Mode.RUN ? Program.Mode.SCRIPT : mode,
        SourceText.clean(code),
        NO_MODULE,
        function,
        input.get(),
        Objects.requireNonNullElse(scriptPath, ""));
  }

  Program asBinary(Program.Mode mode, Supplier<Value> input) {
    return new Program(
        mode, "", module == null ? decodedCode() : module, function, input.get(), "");
  }

  private byte[] decodedCode() {
    try {
      // The base64 command wraps its lines.
      return Base64.getDecoder().decode(code.replaceAll("\\s+", ""));
    } catch (IllegalArgumentException e) {
      throw new InvalidJobException("code", "must be a binary module in base64");
    }
  }
}
