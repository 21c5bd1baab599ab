package dev.cloche.internal.call;

import dev.cloche.Limits;
import dev.cloche.spi.Host;
import dev.cloche.spi.Tool;
import dev.cloche.spi.wasm.Instance;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;

/** What one call's guest can reach. */
final class CallHost implements Host {
  private static final SecureRandom SECURE_RANDOM = new SecureRandom();

  final Output output;
  final GuestClock clock;

  private final JobSpec spec;
  private final Meter meter;
  private final Engine engine;
  private final StandardInput stdin;
  private final RandomGenerator random;

  CallHost(JobSpec spec, Meter meter, Engine engine, LongSupplier fuelUsed) {
    this.spec = spec;
    this.meter = meter;
    this.engine = engine;
    output = new Output(spec, meter);
    stdin = new StandardInput(spec.stdin.get(), meter);
    clock = spec.seed == null ? new GuestClock.Real() : new GuestClock.Simulated(fuelUsed);
    random = spec.seed == null ? SECURE_RANDOM : new SplittableRandom(spec.seed);
  }

  @Override
  public Limits limits() {
    return spec.limits;
  }

  @Override
  public List<String> args() {
    return spec.args;
  }

  @Override
  public Map<String, String> env() {
    return spec.env;
  }

  @Override
  public byte[] readStdin(int maxLength) {
    return stdin.read(maxLength);
  }

  @Override
  public void writeStdout(ByteBuffer bytes) {
    output.writeStdout(bytes);
  }

  @Override
  public void writeStderr(ByteBuffer bytes) {
    output.writeStderr(bytes);
  }

  @Override
  public long epochNanos() {
    return clock.epochNanos();
  }

  @Override
  public long elapsedNanos() {
    return clock.elapsedNanos();
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public String runTool(Tool tool, String request) {
    return engine.toolCache.answer(
        spec.tenant,
        tool,
        request,
        () -> {
          Instance instance = engine.slots.lease(tool.image());
          try {
            instance.attach(meter.forTools());
            return tool.run(instance, this, request);
          } finally {
            engine.slots.release(instance, true);
          }
        });
  }
}
