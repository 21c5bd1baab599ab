package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.Binding;
import dev.cloche.CallContext;
import dev.cloche.Declarations;
import dev.cloche.Description;
import dev.cloche.HostCall;
import dev.cloche.Interceptor;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.RefusalException;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Submission;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java bindings, as each language sees them. */
class BindingsTest {
  enum Stage {
    OPEN,
    PAID
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Order(
      BigInteger id,
      @Description("With tax.") BigDecimal total,
      LocalDate due,
      byte[] signature,
      List<Stage> stages) {}

  @Description("The shop's orders.")
  interface Orders {
    @Description("Finds one order.")
    Order find(@Description("Its number.") long id, CallContext call);

    CompletionStage<Order> save(Order order, Optional<String> note);
  }

  static final class Shop implements Orders {
    final List<Object> seen = new CopyOnWriteArrayList<>();

    @Override
    public Order find(long id, CallContext call) {
      seen.add(List.of(call.tenant(), call.user(), call.attributes()));
      if (id < 0) {
        throw id == -1
            ? new RefusalException("ids are positive")
            : new IllegalStateException("password=hunter2");
      }
      return new Order(
          BigInteger.TWO.pow(70),
          new BigDecimal("0.1234567890123456789012"),
          LocalDate.of(2030, 5, 17),
          new byte[] {0, -1},
          List.of(Stage.OPEN));
    }

    @Override
    public CompletionStage<Order> save(Order order, Optional<String> note) {
      seen.add(order);
      return CompletableFuture.supplyAsync(() -> order);
    }

    public void wipe() {
      seen.clear();
    }
  }

  private static final String SCHEMA =
      """
      {"type": "object", "description": "Looks up the weather.", "additionalProperties": false, "required": ["city"],
       "properties": {"city": {"type": "string", "description": "A name."}, "days": {"type": "integer", "maximum": 7}}}
      """;

  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  private final Shop shop = new Shop();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | await orders.save(await orders.find(7))
          ts | const id: number = 7; await orders.save(await orders.find(id), "note")
          py | orders.save(orders.find(7), note="note")
          py | await orders.save(await orders.find(id=7))
          py | import asyncio¶await orders.save(await asyncio.to_thread(orders.find, 7))
          py | import asyncio¶async def main(): return await orders.save(orders.find.blocking(7))¶asyncio.run(main())
          """)
  void valuesCrossIntactAndHandlersKnowTheCall(String language, String code) {
    Result result =
        SANDBOX.run(job(language, code).tenant("acme").user("u-17").attribute("trace", 5));

    assertThat(result.value(Order.class)).usingRecursiveComparison().isEqualTo(shop.seen.get(1));
    assertThat(result.valueJson())
        .contains(
            "1180591620717411303424", "0.1234567890123456789012", "2030-05-17", "AP8=", "OPEN");
    assertThat(shop.seen.get(0))
        .isEqualTo(List.of("acme", Optional.of("u-17"), Map.of("trace", 5)));
    assertThat(result.calls())
        .extracting(HostCall::name)
        .containsExactly("orders.find", "orders.save");
    assertThat(result.usage().hostCalls()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders.find(-1)                   | Refusal   | ids are positive              | REFUSED
          orders.find(-2)                   | HostError | orders.find failed on the host. | FAILED
          orders.find()                     | TypeError | needs the argument id         | INVALID
          orders.find(1, 2)                 | TypeError | takes 1 arguments             | INVALID
          orders.find(1.5)                  | TypeError | $ must be of type long        | INVALID
          orders.save({"totl": 1})          | TypeError | $.totl is not one of          | INVALID
          orders.save({"stages": ["NEW"]})  | TypeError | $.stages[0] must be one of [OPEN, PAID] | INVALID
          weather({"days": 1})              | TypeError | $.city is required            | INVALID
          weather({"city": "x", "days": 9}) | TypeError | $.days must be at most 7      | INVALID
          huge()                            | HostError | larger than 1 KiB             | FAILED
          """)
  void aFailedCallIsACatchableErrorThatNamesItsCause(
      String call, String name, String cause, HostCall.Outcome outcome) {
    Map<String, String> programs =
        Map.of(
            "js", "try { await %s } catch (e) { return [e.name, e.message, e.stack] }",
            "py", "try: %s¶except Exception as e: r = [type(e).__name__, str(e)]¶r");
    programs.forEach(
        (language, program) -> {
          Result result =
              SANDBOX.run(
                  job(language, program.formatted(call))
                      .limits(Limits.defaults().valueBytes(1024)));
          assertThat(result.value(String[].class))
              .startsWith(name)
              .anyMatch(text -> text.contains(cause));
          assertThat(result.toJson()).doesNotContain("hunter2", "dev.cloche", "java.");
          assertThat(result.calls()).extracting(HostCall::outcome).containsExactly(outcome);
        });
  }

  @Test
  void abandoningAStageThatCannotBeCancelledLeavesTheTenantItsThreads() {
    Binding never =
        Binding.function(() -> new CompletableFuture<String>().minimalCompletionStage());
    Job abandons =
        Job.javascript("await never()")
            .bind("never", never)
            .limits(Limits.defaults().timeout(Duration.ofSeconds(1)));
    assertThat(SANDBOX.run(abandons).calls())
        .extracting(HostCall::outcome)
        .containsExactly(HostCall.Outcome.CANCELLED);
    assertThat(SANDBOX.run(job("js", "await orders.find(7)")).status()).isEqualTo(Status.OK);
  }

  @Test
  void aSeededJobsTimersFireWhileItWaitsForTheHost() {
    String code =
        """
        import asyncio
        async def main():
            try: await asyncio.wait_for(never(), 0.05)
            except TimeoutError: return "timed out"
        asyncio.run(main())
        """;
    Job job =
        Job.python(code).seed(1).bind("never", Binding.function(CompletableFuture<String>::new));
    assertThat(SANDBOX.run(job).value()).isEqualTo("timed out");
  }

  @Test
  void onlyDeclaredMethodsExistAndOnlyInTheirOwnJob() {
    assertThat(SANDBOX.run(job("js", "Object.keys(orders)")).value())
        .isEqualTo(List.of("find", "save"));
    assertThat(SANDBOX.run(job("py", "sorted(vars(orders))")).value())
        .isEqualTo(List.of("find", "save"));
    assertThat(SANDBOX.run(Job.javascript("typeof orders")).value()).isEqualTo("undefined");
    assertThat(
            SANDBOX.run(job("py", "type(weather)('orders.wipe')()")).error().orElseThrow().name())
        .isEqualTo("NotGranted");
    assertThat(SANDBOX.run(job("js", "¶await orders.find(-1)")).error().orElseThrow().line())
        .isEqualTo(2);
    assertThat(SANDBOX.run(job("py", "weather(city='Oslo')")).value())
        .isEqualTo(Map.of("city", "Oslo"));
    assertThatThrownBy(() -> Job.python("").bind("class", Binding.function(() -> 1)))
        .isInstanceOf(InvalidJobException.class);
    assertThatThrownBy(() -> Binding.of(Shop.class, shop)).hasMessageContaining("not an interface");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | await Promise.all(Array.from({ length: 40 }, (_, n) => meet(n)))
          py | import asyncio¶await asyncio.gather(*map(meet, range(40)))
          py | import asyncio¶async def main(): return await asyncio.gather(*map(meet, range(40)))¶asyncio.run(main())
          """)
  void blockingHandlersRunSixteenAtOnce(String language, String code) {
    var together = new CountDownLatch(16);
    var running = new AtomicInteger();
    var most = new AtomicInteger();
    Binding meet =
        Binding.function(
            Integer.class,
            n -> {
              most.accumulateAndGet(running.incrementAndGet(), Math::max);
              together.countDown();
              await(together);
              running.decrementAndGet();
              return n;
            });
    assertThat(SANDBOX.run(job(language, code).bind("meet", meet)).value())
        .isEqualTo(IntStream.range(0, 40).boxed().toList());
    assertThat(most).hasValue(16);
  }

  @ParameterizedTest
  @CsvSource({"js, await hang(0)", "js, hang(0); 1", "py, hang(0)", "py, await hang(0)"})
  void theDeadlineReachesAHangingHandler(String language, String code) {
    SANDBOX.run(job(language, "1"));
    var interrupted = new CountDownLatch(1);
    var told = new CountDownLatch(1);
    Binding hang =
        Binding.function(
            Integer.class,
            (n, call) -> {
              call.cancellation().thenRun(told::countDown);
              if (!await(new CountDownLatch(1))) {
                interrupted.countDown();
              }
              return n;
            });
    Result result =
        SANDBOX.run(job(language, code).bind("hang", hang).timeout(Duration.ofSeconds(1)));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.TIMEOUT);
    assertThat(result.calls())
        .extracting(HostCall::outcome)
        .containsExactly(HostCall.Outcome.CANCELLED);
    assertThat(await(interrupted) && await(told)).isTrue();
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored") // The binding follows it.
  void stoppingCancelsAHandlersStage() {
    var answer = new CompletableFuture<Integer>();
    var asked = new CountDownLatch(1);
    Submission call =
        SANDBOX.submit(
            job("js", "await later()")
                .bind(
                    "later",
                    Binding.function(
                        () -> {
                          asked.countDown();
                          return answer;
                        })));
    await(asked);
    call.stop();
    assertThat(call.join().status()).isEqualTo(Status.CANCELLED);
    assertThatThrownBy(() -> answer.get(30, TimeUnit.SECONDS))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aRefusalAfterEffectsIsRecordedAsAFailure() {
    Binding half =
        Binding.function(
            () -> {
              throw RefusalException.partway("the line dropped");
            });
    Result result =
        SANDBOX.run(job("js", "await half().catch((e) => e.message)").bind("half", half));
    assertThat(result.value()).isEqualTo("the line dropped");
    assertThat(result.calls())
        .extracting(HostCall::outcome)
        .containsExactly(HostCall.Outcome.FAILED);
  }

  @Test
  void aBusyTimerDoesNotKeepAReplyOut() {
    String code =
        "let done; weather({ city: '' }).then(() => done = true); while (!done) await new Promise(setImmediate); done";
    assertThat(SANDBOX.run(job("js", code)).value()).isEqualTo(true);
  }

  @Test
  void callsAndTheirArgumentsAreCapped() {
    Limits limits = Limits.defaults().hostCalls(3).valueBytes(1024);
    Result many =
        SANDBOX.run(
            job("js", "for (;;) try { await weather({ city: '' }) } catch {}").limits(limits));
    assertThat(many.error().orElseThrow().limit()).isEqualTo(Limit.HOST_CALLS);
    assertThat(many.calls()).hasSize(3);
    assertThat(
            SANDBOX
                .run(job("py", "weather(city='x' * 2000)").limits(limits))
                .error()
                .orElseThrow()
                .limit())
        .isEqualTo(Limit.VALUE);
  }

  @Test
  void anInterceptorMayDelayOrRefuseACall() {
    var approval = new CompletableFuture<Void>();
    var asked = new CountDownLatch(1);
    Interceptor approver =
        invocation -> {
          if (invocation.arguments().equals(List.of(13L))) {
            throw new RefusalException(invocation.name() + " was not approved");
          }
          asked.countDown();
          return approval.thenCompose(unused -> invocation.proceed());
        };
    Submission call =
        SANDBOX.submit(
            job("js", "[(await orders.find(7)).due, await orders.find(13).catch((e) => e.message)]")
                .intercept(approver));
    await(asked);
    assertThat(shop.seen).isEmpty();
    approval.complete(null);
    assertThat(call.join().value())
        .isEqualTo(List.of("2030-05-17", "orders.find was not approved"));
    assertThat(shop.seen).hasSize(1);
  }

  @Test
  void anApprovalThatComesTooLateRunsNothing() {
    var held = new CompletableFuture<Interceptor.Invocation>();
    Submission call =
        SANDBOX.submit(
            job("js", "await orders.find(7)")
                .intercept(
                    invocation -> {
                      held.complete(invocation);
                      return new CompletableFuture<>();
                    }));
    Interceptor.Invocation invocation = held.join();
    call.stop();
    assertThat(call.join().calls())
        .extracting(HostCall::outcome)
        .containsExactly(HostCall.Outcome.NOT_STARTED);
    assertThatThrownBy(() -> invocation.proceed().toCompletableFuture().join())
        .isInstanceOf(CancellationException.class);
    assertThat(shop.seen).isEmpty();
  }

  @Test
  void aWasmModuleCallsThroughItsImport() {
    String request = "{\"name\":\"twice\",\"args\":[21]}";
    byte[] module =
        Wat2Wasm.parse(
            """
            (module
              (import "cloche" "call" (func $call (param i32 i32) (result i32)))
              (import "cloche" "read_reply" (func $read (param i32)))
              (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
              (memory 1) (data (i32.const 100) "%s")
              (func (export "_start")
                (i32.store (i32.const 4) (call $call (i32.const 100) (i32.const %d)))
                (i32.store (i32.const 0) (i32.const 200))
                (call $read (i32.const 200))
                (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))))
            """
                .formatted(request.replace("\"", "\\\""), request.length()));
    assertThat(
            SANDBOX
                .run(Job.wasm(module).bind("twice", Binding.function(int.class, n -> 2 * n)))
                .stdout())
        .isEqualTo("{\"id\":0,\"value\":42}");
  }

  @Test
  void declarationsDescribeTheBindingsInValidCode() {
    Declarations declarations = job("js", "").declarations();
    assertThat(declarations.typescript())
        .contains(
            "/** The shop's orders. */\ndeclare const orders: {",
            "@param id Its number.",
            "  find(id: number): Promise<Order>;",
            "  save(order: Order, note?: string | null): Promise<Order>;",
            "  /** With tax. */\n  total: number;",
            "stages: Array<\"OPEN\" | \"PAID\">;",
            "/** Looks up the weather. */\ndeclare function weather(args: WeatherArgs): Promise<any>;",
            "  days?: number;");
    assertThat(declarations.python())
        .contains(
            "class Order(TypedDict):",
            "    total: Decimal",
            "    async def save(order: Order, note: str | None = ...) -> Order: ...",
            "async def weather(*, city: str, days: int = ...) -> Any:");
    assertThat(SANDBOX.run(Job.typescript(declarations.typescript())).error()).isEmpty();
    assertThat(SANDBOX.run(Job.python(declarations.python())).error()).isEmpty();
  }

  private Job job(String language, String code) {
    return Job.of(language, code.replace("¶", "\n"))
        .bind("orders", Binding.of(Orders.class, shop))
        .bind("weather", Binding.tool(SCHEMA, (arguments, call) -> arguments))
        .bind("huge", Binding.function(() -> "x".repeat(5000)));
  }

  /** Returns false if interrupted, or after long enough that the test has failed. */
  private static boolean await(CountDownLatch latch) {
    try {
      return latch.await(30, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }
}
