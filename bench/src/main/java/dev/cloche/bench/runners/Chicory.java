package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dylibso.chicory.compiler.InterpreterFallback;
import com.dylibso.chicory.compiler.MachineFactoryCompiler;
import com.dylibso.chicory.runtime.ByteArrayMemory;
import com.dylibso.chicory.runtime.HostFunction;
import com.dylibso.chicory.runtime.ImportValues;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Machine;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.FunctionImport;
import com.dylibso.chicory.wasm.types.FunctionType;
import java.nio.file.Path;
import java.util.function.Function;

/** The QuickJS module that Cloche uses, under Chicory's own compiler. It has no fuel. */
final class Chicory implements Runner {
  private static final int STACK_BYTES = 1 << 20;
  private static final long[] NEVER_COMPILE = {-1};

  private final WasmModule module =
      Parser.parse(Path.of("language-toolchains/javascript/target/guest/quickjs.wasm"));
  private final Function<Instance, Machine> compiled =
      MachineFactoryCompiler.builder(module)
          .withInterpreterFallback(InterpreterFallback.SILENT)
          .compile();
  private final ImportValues imports = importsThatDoNothing();

  @Override
  public String run(Workload workload) {
    Instance instance = start();
    long output = evaluate(instance, workload.returningOutput());
    return instance
        .memory()
        .readCString((int) call(instance, "JS_ToCStringLen2", contextOf(instance), 0, output, 0));
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.onHeap(
        count,
        () -> {
          Instance instance = start();
          evaluate(instance, Weighing.JAVASCRIPT);
          return () -> evaluate(instance, "next()");
        });
  }

  private Instance start() {
    Instance instance =
        Instance.builder(module)
            .withImportValues(imports)
            .withMachineFactory(compiled)
            .withMemoryFactory(ByteArrayMemory::new)
            .build();
    instance.export("_initialize").apply();
    call(instance, "cloche_start", STACK_BYTES);
    return instance;
  }

  private static long evaluate(Instance instance, String script) {
    int length = script.getBytes(UTF_8).length;
    long source = call(instance, "malloc", length + 1L);
    instance.memory().writeCString((int) source, script);
    long emptyName = source + length;
    return call(instance, "JS_Eval", contextOf(instance), source, length, emptyName, 0);
  }

  private static long contextOf(Instance instance) {
    return call(instance, "cloche_context");
  }

  private static long call(Instance instance, String function, long... arguments) {
    return instance.export(function).apply(arguments)[0];
  }

  private ImportValues importsThatDoNothing() {
    ImportValues.Builder values = ImportValues.builder();
    module.importSection().stream()
        .map(FunctionImport.class::cast)
        .forEach(
            entry -> {
              FunctionType type = module.typeSection().getType(entry.typeIndex());
              values.addFunction(
                  new HostFunction(
                      entry.module(),
                      entry.name(),
                      type,
                      (instance, arguments) ->
                          entry.name().equals("host_compile")
                              ? NEVER_COMPILE
                              : new long[type.returns().size()]));
            });
    return values.build();
  }
}
