package dev.cloche.javascript.internal;

import dev.cloche.GuestError;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Step;
import java.util.List;
import java.util.function.LongSupplier;

/** One call's QuickJS, driven through event-loop.js. */
final class JavaScriptGuest implements Guest {
  private static final double NANOS_PER_MILLI = 1e6;

  private final QuickJsImports imports;
  private final CompiledCode code;
  private final QuickJs js;
  private final boolean isTypeScript;

  JavaScriptGuest(QuickJsImports imports, CompiledCode code, boolean isTypeScript) {
    this.code = code;
    this.imports = imports;
    this.isTypeScript = isTypeScript;
    js = imports.js();
  }

  @Override
  public Step start(Program program) {
    List<String> functionNames = imports.host().calls().functionNames();
    code.startCall();
    return step(
        () ->
            js.call(
                Entry.of(program.mode()),
                js.newString(program.subject()),
                isTypeScript ? QuickJs.TRUE : QuickJs.FALSE,
                js.newString(program.input().text()),
                textIfAny(String.join(" ", functionNames)),
                textIfAny(program.scriptPath())));
  }

  @Override
  public Step resume() {
    return step(() -> js.call(Entry.RESUME));
  }

  @Override
  public void prepareToSuspend() {
    code.endCall();
  }

  @Override
  public void placeFiles() {
    imports.system().files();
  }

  private long textIfAny(String text) {
    return text.isEmpty() ? QuickJs.UNDEFINED : js.newString(text);
  }

  private Step step(LongSupplier entry) {
    try {
      long waitMillis = entry.getAsLong();
      Outcome outcome = imports.functions().outcome();
      if (outcome == null) {
        return new Step.Waiting((long) Math.ceil(js.toNumber(waitMillis) * NANOS_PER_MILLI));
      }
      code.endCall();
      return new Step.Finished(outcome);
    } catch (QuickJs.PendingException e) {
      String message =
          "The program broke a built-in object that running it needs: " + js.takeException();
      throw new Halt(Outcome.failed(GuestError.of("Error", message)));
    }
  }
}
