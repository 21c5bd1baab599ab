package dev.cloche.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test is one function of a module that imports some of WASI, and returns what a call did. */
class WasiTest {
  private static final String MODULE =
      """
      (module
        (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_readdir" (func $list (param i32 i32 i32 i64 i32) (result i32)))
        (import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "path_symlink" (func $symlink (param i32 i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "args_get" (func $args (param i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "environ_get" (func $environ (param i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "sock_accept" (func $accept (param i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_allocate" (func $allocate (param i32 i64 i64) (result i32)))
        (import "wasi_snapshot_preview1" "fd_prestat_dir_name" (func $preopen (param i32 i32 i32) (result i32)))
        (memory 1)
        (data (i32.const 100) "%s")
        ;; Opens the path at 100 under the working directory, leaving its descriptor at 16.
        (func $open (param $length i32) (param $flags i32) (result i32)
          (call $path_open (i32.const 3) (i32.const 1) (i32.const 100) (local.get $length) (local.get $flags)
            (i64.const 66) (i64.const 0) (i32.const 0) (i32.const 16)))
        (func $vector (param i32 i32) (result i32)
          (i32.store (i32.const 0) (local.get 0)) (i32.store (i32.const 4) (local.get 1)) (i32.const 0))
        (func $copy (param $from i32) (param $to i32) (result i32)
          (drop (call $read (local.get $from) (call $vector (i32.const 1000) (i32.const 100)) (i32.const 1) (i32.const 8)))
          (call $print (local.get $to) (i32.load (i32.const 8))))
        (func $print (param $to i32) (param $length i32) (result i32)
          (call $write (local.get $to) (call $vector (i32.const 1000) (local.get $length)) (i32.const 1) (i32.const 8)))
        (func (export "test") (result i32) %s))
      """;

  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @Test
  void aFileIsReadAndAnotherIsWritten() {
    Result read =
        SANDBOX.run(
            job(
                    "in",
                    "(drop (call $open (i32.const 2) (i32.const 0))) (call $copy (i32.load (i32.const 16)) (i32.const 1))")
                .file("in", "given"));
    assertThat(read.stdout()).isEqualTo("given");
    Result written =
        SANDBOX.run(
            job(
                    "out",
                    "(drop (call $open (i32.const 3) (i32.const 1))) (call $copy (i32.const 0) (i32.load (i32.const 16)))")
                .stdin("piped"));
    assertThat(written.files().get("out")).asString(UTF_8).isEqualTo("piped");
  }

  @ParameterizedTest
  @CsvSource({"3, /work", "4, .", "5, /tmp", "6, /dev"})
  void theFirstOpenFolderHasTheNameThatGoTakesForItsOwn(int descriptor, String name) {
    String body =
        "(drop (call $preopen (i32.const "
            + descriptor
            + ") (i32.const 1000) (i32.const 5))) (call $print (i32.const 1) (i32.const 5))";
    assertThat(SANDBOX.run(job("", body)).stdout().trim()).isEqualTo(name);
  }

  @Test
  void pollingAFileTellsHowMuchIsLeftToRead() {
    String body =
        """
      (drop (call $open (i32.const 2) (i32.const 0)))
      (i32.store (i32.const 208) (i32.const 1)) (i32.store (i32.const 216) (i32.load (i32.const 16)))
      (drop (call $poll (i32.const 200) (i32.const 300) (i32.const 1) (i32.const 8)))
      (i32.load (i32.const 316))""";
    assertThat(SANDBOX.run(job("in", body).file("in", "seven b")).value()).isEqualTo(7);
  }

  @Test
  void readingStandardInputDoesNotWaitToFillASecondBuffer() throws IOException {
    String body =
        """
      (drop (call $vector (i32.const 1000) (i32.const 2)))
      (i32.store (i32.const 8) (i32.const 1100)) (i32.store (i32.const 12) (i32.const 50))
      (drop (call $read (i32.const 0) (i32.const 0) (i32.const 2) (i32.const 20)))
      (i32.load (i32.const 20))""";
    try (var typing = new PipedOutputStream();
        var stdin = new PipedInputStream(typing)) {
      typing.write("hi".getBytes(UTF_8));
      assertThat(SANDBOX.run(job("", body).stdin(stdin)).value()).isEqualTo(2);
    }
  }

  @Test
  void argumentsAndEnvironmentAreTheJobsAlone() {
    String body =
        "(drop (call $args (i32.const 32) (i32.const 1000))) (drop (call $environ (i32.const 32) (i32.const 1012))) (call $print (i32.const 2) (i32.const 17))";
    assertThat(SANDBOX.run(job("", body).args(List.of("x")).env("A", "b")).stderr())
        .isEqualTo("main.wasm\0x\0A=b\0\0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          absent   | (call $open (i32.const 6) (i32.const 0))  | 44
          ../tmp   | (call $open (i32.const 6) (i32.const 0))  | 76
          /tmp     | (call $open (i32.const 4) (i32.const 0))  | 76
          \\ff     | (call $open (i32.const 1) (i32.const 1))  | 25
          a        | (call $open (i32.const -1) (i32.const 0)) | 37
          a..      | (drop (call $symlink (i32.const 101) (i32.const 2) (i32.const 3) (i32.const 100) (i32.const 1))) (call $open (i32.const 1) (i32.const 0)) | 76
          a        | (drop (call $symlink (i32.const 100) (i32.const 1) (i32.const 3) (i32.const 100) (i32.const 1))) (call $open (i32.const 1) (i32.const 0)) | 32
          a        | (loop (br_if 0 (i32.eqz (call $open (i32.const 1) (i32.const 1))))) (call $open (i32.const 1) (i32.const 1)) | 33
          a        | (call $print (i32.const 77) (i32.const 1)) | 8
          a        | (call $write (i32.const 1) (i32.const 0) (i32.const -1) (i32.const 8)) | 28
          a        | (call $poll (i32.const 0) (i32.const 0) (i32.const -1) (i32.const 8)) | 28
          a        | (call $read (i32.const 77) (i32.const 0) (i32.const 0) (i32.const 8)) | 8
          a        | (call $allocate (i32.const 0) (i64.const 0) (i64.const 1)) | 8
          a        | (call $accept (i32.const 1) (i32.const 0) (i32.const 8)) | 57
          """)
  void aBadCallGetsItsErrorNumber(String path, String body, int errno) {
    assertThat(SANDBOX.run(job(path, body)).value()).isEqualTo(errno);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(call $read (i32.const 0) (call $vector (i32.const 0) (i32.const 0x7fffffff)) (i32.const 1) (i32.const 8))",
        "(call $print (i32.const 1) (i32.const -1))",
        "(call $random (i32.const 0) (i32.const 0x7fffffff))",
        "(call $list (i32.const 3) (i32.const 0) (i32.const -1) (i64.const 0) (i32.const 8))"
      })
  void aLengthBeyondMemoryTraps(String body) {
    assertThat(SANDBOX.run(job("", body)).error().orElseThrow().message())
        .contains("out of bounds memory access");
  }

  @Test
  void aLongSleepMeetsTheDeadline() {
    Job job =
        job(
            "",
            "(i64.store (i32.const 2024) (i64.const -1)) (call $poll (i32.const 2000) (i32.const 3000) (i32.const 1) (i32.const 8))");
    assertThat(SANDBOX.run(job.timeout(Duration.ofMillis(500))).error().orElseThrow().limit())
        .isEqualTo(Limit.TIMEOUT);
  }

  @Test
  void randomnessRepeatsOnlyWithASeed() {
    Job job = job("", "(drop (call $random (i32.const 0) (i32.const 4))) (i32.load (i32.const 0))");
    assertThat(SANDBOX.run(job).value()).isNotEqualTo(SANDBOX.run(job).value());
    assertThat(SANDBOX.run(job.seed(1)).value()).isEqualTo(SANDBOX.run(job.seed(1)).value());
  }

  private static Job job(String data, String body) {
    return Job.wasm(Wat2Wasm.parse(MODULE.formatted(data, body))).call("test");
  }
}
