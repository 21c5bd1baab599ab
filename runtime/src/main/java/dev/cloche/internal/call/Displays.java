package dev.cloche.internal.call;

import dev.cloche.Limits;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a call has displayed. Together it may be as large as a value. */
public final class Displays {

  private static final Pattern MEDIA_TYPE = Pattern.compile("[\\w.+-]{1,100}/[\\w.+-]{1,100}");

  private final List<Value> all = new ArrayList<>();
  private final long maxBytes;
  private final Meter meter;
  private long bytes;

  public Displays(Limits limits, Meter meter) {
    maxBytes = limits.valueBytes();
    this.meter = meter;
  }

  /** Refuses anything but an object whose keys are media types. */
  public static Value checked(Value forms) {
    if (forms.toJava() instanceof Map<?, ?> members
        && members.keySet().stream()
            .allMatch(key -> MEDIA_TYPE.matcher(key.toString()).matches())) {
      return forms;
    }
    throw new ValueException("is not a map from media types to contents");
  }

  /** Adds one, or ends the call. */
  public void add(Value forms) {
    bytes += forms.text().length();
    if (bytes > maxBytes || all.size() == Halt.MAX_DISPLAYS) {
      throw Halt.displayedTooMuch(maxBytes);
    }
    meter.reserveHeap(forms.heapBytes());
    all.add(checked(forms));
  }

  public List<Value> all() {
    return List.copyOf(all);
  }
}
