package dev.cloche.wasm.internal;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Step;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.WasiDescriptors;
import dev.cloche.wasi.spi.WasiPaths;
import dev.cloche.wasi.spi.WasiProcess;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One call of a user's module: a WASI command, or one of its exports. It never waits. */
final class WasmGuest implements Guest {
  /** The classes of the hosts that the constructor links, in the same order. */
  static final List<Class<?>> HOSTS =
      List.of(WasiProcess.class, WasiDescriptors.class, WasiPaths.class, ClocheImports.class);

  private static final String COMMAND = "_start";
  private static final String REACTOR = "_initialize";
  private static final int MAX_LISTED = 20;

  private final Instance instance;
  private final Layout layout;
  private final WasiPaths paths;

  WasmGuest(Instance instance, Host host) {
    this.instance = instance;
    layout = instance.image().layout();
    paths = new WasiPaths(instance, host, FileTree.EMPTY);
    List<String> arguments = Stream.concat(Stream.of("main.wasm"), host.args().stream()).toList();
    instance.link(
        new WasiProcess(instance, host, FileTree.EMPTY, arguments, host.env()),
        new WasiDescriptors(instance, host, FileTree.EMPTY),
        paths,
        new ClocheImports(instance, host));
  }

  /** Ends a call before any of the module's code has run. */
  static Halt refusal(String name, String message) {
    return new Halt(Outcome.stopped(Status.ERROR, GuestError.of(name, message)));
  }

  @Override
  public Step start(Program program) {
    String name = Objects.requireNonNullElse(program.function(), COMMAND);
    var call = new ExportCall(name, export(name), layout);
    long[] arguments =
        call.argumentsFrom(program.function() == null ? null : program.input().toJava());
    if (program.mode() == Program.Mode.CHECK) {
      return new Step.Finished(Outcome.ok(Value.NULL));
    }
    paths.preopen();
    layout.start().ifPresent(instance::call);
    if (!name.equals(COMMAND) && !name.equals(REACTOR) && layout.functions().containsKey(REACTOR)) {
      var initializer = new ExportCall(REACTOR, export(REACTOR), layout);
      initializer.run(instance, initializer.argumentsFrom(null));
    }
    return new Step.Finished(Outcome.ok(Value.of(call.run(instance, arguments), Long.MAX_VALUE)));
  }

  @Override
  public Step resume() {
    throw new IllegalStateException("a module never waits with an empty stack");
  }

  private Callee export(String name) {
    Callee callee = layout.functions().get(name);
    if (callee == null) {
      List<String> others = layout.functions().keySet().stream().limit(MAX_LISTED).toList();
      throw refusal(
          "InvalidCall",
          "The module exports no function named " + name + ". It exports: " + others + ".");
    }
    return callee;
  }
}
