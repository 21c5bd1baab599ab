package dev.cloche.wasm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Sandbox;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WasmTest {
  private static final byte[] MATH =
      Wat2Wasm.parse(
          """
          (module (global $base (mut i32) (i32.const 0))
            (func (export "_initialize") (global.set $base (i32.const 100)))
            (func (export "next") (result i32) (global.set $base (i32.add (global.get $base) (i32.const 1))) (global.get $base))
            (func (export "swap") (param i64 f64) (result f64 i64) (local.get 1) (local.get 0))
            (func (export "divide") (param i32 i32) (result i32) (i32.div_u (local.get 0) (local.get 1)))
            (func (export "spin") (loop (br 0)))
            (func $deep (export "deep") (call $deep)))
          """);

  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @Test
  void anExportIsCalledInAFreshInstance() {
    Job math = Job.wasm(MATH);
    assertThat(SANDBOX.run(math.call("next")).value()).isEqualTo(101);
    assertThat(SANDBOX.run(math.call("next")).value()).isEqualTo(101);
    assertThat(SANDBOX.run(math.call("swap", Long.MIN_VALUE, 0.5)).value())
        .isEqualTo(List.of(0.5, Long.MIN_VALUE));
    assertThat(SANDBOX.run(math.call("divide", 4_000_000_000L, 4)).value())
        .isEqualTo(1_000_000_000);
    assertThat(
            SANDBOX
                .run(Job.of("WASM", Base64.getMimeEncoder().encodeToString(MATH)).call("next"))
                .value())
        .isEqualTo(101);
  }

  @Test
  void aBadCallSaysWhatIsWrong() {
    Job math = Job.wasm(MATH);
    assertThat(errorOf(math).message()).contains("no function named _start", "divide");
    assertThat(errorOf(math.call("divide", 1)).message()).contains("takes 2 arguments");
    assertThat(errorOf(math.call("divide", 1, 2.5)).message()).contains("32 bits as argument 2");
    assertThat(errorOf(math.call("divide", 1L << 32, 1)).message())
        .contains("32 bits as argument 1");
    assertThat(errorOf(math.call("divide", 1, 0)).message()).contains("divide by zero");
    assertThatThrownBy(() -> SANDBOX.run(Job.of("wasm", "(module)")))
        .hasMessageContaining("base64");
  }

  @Test
  void aModuleIsUnderTheSameLimits() {
    assertThat(errorOf(Job.wasm(MATH).call("spin").limits(Limits.defaults().fuel(1000))).limit())
        .isEqualTo(Limit.FUEL);
    assertThat(errorOf(Job.wasm(MATH).call("deep")).limit()).isEqualTo(Limit.STACK);
    assertThat(errorOf(command("(memory 30000)", "")).limit()).isEqualTo(Limit.MEMORY);
    assertThat(
            errorOf(
                    command("(func $spin (loop (br 0))) (start $spin)", "")
                        .timeout(Duration.ofMillis(300)))
                .limit())
        .isEqualTo(Limit.TIMEOUT);
    String stack =
        "(memory 1) (data (i32.const 1024) \"data\") (global (export \"__stack_pointer\") (mut i32) (i32.const 4096))";
    assertThat(errorOf(command(stack, "(global.set 0 (i32.const 1026))")).limit())
        .isEqualTo(Limit.STACK);
  }

  @Test
  void anImportThatWasNotGrantedIsRefusedBeforeTheModuleStarts() {
    GuestError error =
        errorOf(
            command(
                "(import \"env\" \"launch\" (func)) (func $trap unreachable) (start $trap)", ""));
    assertThat(error.name()).isEqualTo("InvalidModule");
    assertThat(error.message()).contains("env.launch", "not granted");
    assertThat(
            errorOf(
                    command(
                        "(import \"wasi_snapshot_preview1\" \"proc_exit\" (func (param i64)))", ""))
                .message())
        .contains("proc_exit with the type");
  }

  @Test
  void modulesThatLeaveTheCacheUnload() {
    var classes = ManagementFactory.getClassLoadingMXBean();
    long before = classes.getUnloadedClassCount();
    for (int tenant = 0; tenant < 700; tenant++) {
      assertThat(SANDBOX.run(Job.wasm(MATH).call("next").tenant("tenant " + tenant)).isOk())
          .isTrue();
    }
    System.gc();
    assertThat(classes.getUnloadedClassCount() - before).isGreaterThan(300);
  }

  private static Job command(String fields, String body) {
    return Job.wasm(
        Wat2Wasm.parse("(module " + fields + " (func (export \"_start\") " + body + "))"));
  }

  private static GuestError errorOf(Job job) {
    return SANDBOX.run(job).error().orElseThrow();
  }
}
