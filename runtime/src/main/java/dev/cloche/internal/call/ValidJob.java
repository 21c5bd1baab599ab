package dev.cloche.internal.call;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.Units;
import dev.cloche.spi.Language;
import dev.cloche.spi.Value;
import dev.cloche.spi.ValueException;

/** A job that has passed every check that needs no guest, with its code and input made ready. */
record ValidJob(JobSpec spec, Language language, String code, Value input) {
  private static final int MAX_CODE_CHARS = 16 << 20;

  static ValidJob of(JobSpec spec, Languages languages) {
    Language language = languages.find(spec.language);
    if (spec.code.length() > MAX_CODE_CHARS) {
      throw new InvalidJobException("code", "is longer than " + Units.bytes(MAX_CODE_CHARS));
    }
    long cap = spec.limits.memoryBytes();
    long needed = language.image().snapshot().footprintBytes();
    if (cap < needed) {
      throw new InvalidJobException(
          "limits.memoryBytes",
          "is %s, but %s needs %d MiB to start"
              .formatted(Units.bytes(cap), language.name(), (needed >> 20) + 1));
    }
    try {
      return new ValidJob(spec, language, SourceText.clean(spec.code), Value.of(spec.input, cap));
    } catch (ValueException e) {
      throw new InvalidJobException("input", e.getMessage());
    }
  }
}
