package dev.cloche.internal.isolate;

import dev.cloche.internal.call.Meter;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Tool;
import dev.cloche.spi.support.BoundedCache;
import dev.cloche.spi.wasm.Instance;

/** Runs languages' {@link Tool}s in slots of their own, and remembers each tenant's answers. */
final class Tools {
  private final SlotPool slots;
  private final BoundedCache<String> answers =
      new BoundedCache<>(16 << 20, answer -> 2L * answer.length());

  Tools(SlotPool slots) {
    this.slots = slots;
  }

  String answer(Tool tool, String request, Host host, Meter meter) {
    return answers.get(
        host.tenant(),
        tool.getClass().getName() + " " + request,
        () -> {
          Instance own = slots.leaseSecond(tool.image(), meter.account());
          try {
            own.attach(meter.forTools());
            return tool.run(own, host, request);
          } finally {
            slots.release(own, meter.account(), true);
          }
        });
  }
}
