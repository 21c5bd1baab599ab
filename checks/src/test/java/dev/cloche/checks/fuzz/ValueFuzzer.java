package dev.cloche.checks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.Binding;
import dev.cloche.HostCall;
import dev.cloche.Job;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A guest's text is refused, or is a value that can be shown, copied and given to a handler. */
public final class ValueFuzzer {
  public record Order(
      int id, Optional<BigDecimal> total, List<Instant> times, Map<String, Double> rates) {}

  public interface Orders {
    Object save(Order order, Optional<byte[]> receipt);
  }

  /** Makes a host call of its standard input. */
  private static final Job RELAYING =
      Job.wasm(
              Wat2Wasm.parse(
                  """
          (module
            (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
            (import "cloche" "call" (func $call (param i32 i32) (result i32)))
            (memory 1) (data (i32.const 0) "\\10\\00\\00\\00\\00\\f0\\00\\00")
            (func (export "_start")
              (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
              (drop (call $call (i32.const 16) (i32.load (i32.const 8))))))"""))
          .bind("orders", Binding.of(Orders.class, (order, receipt) -> List.of(order, receipt)))
          .bind(
              "tool",
              Binding.tool(
                  """
          {"type": "object", "required": ["n"], "additionalProperties": false, "properties": {
            "n": {"type": "integer", "minimum": 0}, "kind": {"enum": ["a", 1.5]}, "more": {"type": "array", "items": {"$ref": "#"}}}}""",
                  (arguments, call) -> arguments));

  private ValueFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    Value value;
    try {
      value = Value.parse(new String(bytes, UTF_8));
    } catch (ValueException refusal) {
      assertThat(refusal).message().isNotBlank();
      return;
    }
    Value copy = Value.of(value.toJava(), Long.MAX_VALUE);
    assertThat(Value.of(Value.parse(copy.text()).toJava(), Long.MAX_VALUE).text())
        .isEqualTo(copy.text());
    Value.parse(value.json());
    assertThat(Guests.run(RELAYING.stdin(bytes)).calls())
        .noneMatch(call -> call.outcome() == HostCall.Outcome.FAILED);
  }
}
