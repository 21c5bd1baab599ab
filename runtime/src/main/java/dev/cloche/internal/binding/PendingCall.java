package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.Answer;
import dev.cloche.InvalidJobException;
import dev.cloche.Limits;
import dev.cloche.Pending;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.util.Map;

/**
 * A host call that waits for the caller's answer.
 *
 * @param id what the caller knows it by
 * @param number what the guest knows it by
 */
public record PendingCall(String id, int number, String name, Value arguments) {
  /** As the application sees it. */
  public Pending toPublic() {
    return new Pending(id, name, requireNonNullElse(arguments.toJava(), Map.of()));
  }

  /** The guest's reply, for an answer to this. */
  public String replyFor(Answer answer, Limits limits, Mapping mapping) {
    try {
      return answer.error() == null
          ? Exchange.replyOf(
              number, "value", Value.of(answer.value(), limits.valueBytes(), mapping::toPlain))
          : Exchange.replyOf(number, "error", Exchange.errorOf("Refusal", answer.error()));
    } catch (ValueException e) {
      throw new InvalidJobException("answers", "the value for " + id + " " + e.getMessage());
    }
  }
}
