package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.GuestError;
import dev.cloche.HostCall;
import dev.cloche.Interpreter;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.RefusalException;
import dev.cloche.Result;
import dev.cloche.Tier;
import dev.cloche.Workspace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingsTest extends WithEngine {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Order(int id, byte[] receipt) {}

  public interface Orders {
    Order find(int id);

    String cancel(int id);
  }

  private static final Binding ORDERS =
      Binding.of(
          Orders.class,
          new Orders() {
            @Override
            public Order find(int id) {
              return new Order(id, new byte[] {1});
            }

            @Override
            public String cancel(int id) {
              throw new AssertionError("it was not approved");
            }
          });

  private static Job granted(String language, String code) {
    return Job.of(language, code.translateEscapes())
        .bind("orders", ORDERS)
        .bind("echo", Binding.function(String.class, text -> text))
        .intercept(
            call -> {
              if (call.name().equals("orders.cancel")) {
                throw new RefusalException("Ask first.");
              }
              return call.proceed();
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | await orders.find(7)
          js | (await Promise.all(Array.from({length: 40}, () => echo('é\\\\n'.repeat(50000))))).join('').length
          js | 1\\nawait orders.cancel(7)
          js | await orders.find('seven')
          py | orders.find(id=7)
          py | import asyncio; len(''.join(await asyncio.gather(*(echo('é\\\\n' * 50000) for _ in range(40)))))
          py | async def main():\\n  return orders.find(1)['id'] + (await orders.find(2))['id']\\nawait main()
          py | from concurrent.futures import ThreadPoolExecutor\\nlist(ThreadPoolExecutor(4).map(echo, 'abcdef'))
          py | try: orders.cancel(7)\\nexcept Refusal as no: print(no)
          py | 1\\norders.find('seven')
          """)
  void aCallIsCheckedApprovedAndRecordedAsInAnIsolate(String language, String code) {
    Result isolated = sandbox.run(granted(language, code));
    Result contained = sandbox.run(granted(language, code).needs(Need.PROCESSES));

    assertThat(contained.tier()).isEqualTo(Tier.CONTAINER);
    assertThat(contained.error().map(GuestError::toString))
        .isEqualTo(isolated.error().map(GuestError::toString));
    if (isolated.isOk()) {
      assertThat(contained.valueJson()).isEqualTo(isolated.valueJson());
    }
    assertThat(contained.stdout()).isEqualTo(isolated.stdout());
    assertThat(outcomesOf(records.get(1).calls()))
        .isNotEmpty()
        .isEqualTo(outcomesOf(isolated.calls()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HOST_CALLS | js | for (;;) await echo('')
          HOST_CALLS | py | while True: echo('')
          VALUE      | py | echo('x' * 5000)
          """)
  void limitsHold(Limit limit, String language, String code) {
    Job job =
        granted(language, code)
            .needs(Need.PROCESSES)
            .limits(Limits.defaults().hostCalls(5).valueBytes(1000));

    assertThat(sandbox.run(job).error().orElseThrow().limit()).isEqualTo(limit);
  }

  @Test
  void whatAGuestWritesToThePipeItselfEndsOnlyItsOwnCall() {
    String code =
        "import glob, time; print('{', file=open(glob.glob('/run/cloche/*/calls')[0], 'w'), flush=True); time.sleep(30)";
    Workspace workspace = sandbox.workspace().open();

    assertThat(workspace.run(granted("py", code)).error().orElseThrow().name())
        .isEqualTo("ValueError");
    assertThat(workspace.run(granted("py", "echo('still')")).value()).isEqualTo("still");
    assertThat(
            stdoutOf(
                workspace.run(
                    "ls /run/cloche; cat /proc/[0-9]*/cmdline | grep -c 'call[s]' || true")))
        .isEqualTo("0\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | const { find } = orders; await find(1) | (await find(2)).id
          py | find = orders.find; find(1)            | find(2)['id']
          """)
  void aCellCallsWhatAnEarlierOneHasKept(String language, String first, String second) {
    Interpreter interpreter = sandbox.workspace().open().interpreter(language);
    stdoutOf(interpreter.run(granted(language, first)));

    Result result = interpreter.run(granted(language, second));

    assertThat(result.value()).isEqualTo(2);
    assertThat(result.calls()).hasSize(1);
    assertThat(interpreter.run(second).error().orElseThrow().name()).isEqualTo("HostError");
  }

  private static List<String> outcomesOf(List<HostCall> calls) {
    return calls.stream().map(call -> call.name() + " " + call.outcome()).toList();
  }
}
