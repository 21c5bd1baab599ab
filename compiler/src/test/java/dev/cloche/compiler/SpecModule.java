package dev.cloche.compiler;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.TagImport;
import dev.cloche.compiler.internal.load.ModuleParser;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.External;
import dev.cloche.spi.wasm.ControlOps;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImportFallback;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Layout.Callee;
import dev.cloche.spi.wasm.MemoryOps;
import dev.cloche.spi.wasm.TableOps;
import dev.cloche.spi.wasm.Thrown;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** An instance in a specification script, linked to the modules that the script has registered. */
public final class SpecModule implements ImportFallback {
  private static final Map<String, External> SPECTEST =
      Map.of(
          "global_i32", new External.Global(666),
          "global_i64", new External.Global(666),
          "global_f32", new External.Global(Float.floatToRawIntBits(666.6f)),
          "global_f64", new External.Global(Double.doubleToRawLongBits(666.6)),
          "table", new External.Storage(10, 20),
          "memory", new External.Storage(1, 2));

  final Instance instance;
  private final WasmModule parsed;
  private final Map<String, SpecModule> registered;

  SpecModule(byte[] wasm, CompilerOptions options, Map<String, SpecModule> registered) {
    this.registered = Map.copyOf(registered);
    Image image =
        Machine.compile(wasm, options.withHosts(SpecModule.class).withExternals(this::external));
    parsed = ModuleParser.parse(wasm);
    var machine = new Machine();
    machine.growthFails = true;
    instance = machine.start(image);
    instance.link(this);
    image.layout().start().ifPresent(instance::call);
  }

  long[] invoke(String name, long[] arguments) {
    Layout layout = instance.image().layout();
    Callee callee = layout.function(name);
    long first = instance.call(callee, arguments);
    int count = layout.signatures().get(callee.signature()).results().length();
    return IntStream.range(0, count).mapToLong(i -> i == 0 ? first : instance.value(i)).toArray();
  }

  long[] global(String name, boolean isVector) {
    int part = instance.image().layout().globals().get(name);
    return IntStream.range(part, part + (isVector ? 2 : 1)).mapToLong(instance::global).toArray();
  }

  @Override
  public long[] callImport(String module, String name, long[] arguments) {
    if (module.equals("spectest")) {
      return new long[0];
    }
    SpecModule exporter = registered.get(module);
    try {
      return exporter.invoke(name, arguments);
    } catch (Thrown thrown) {
      throw ControlOps.raise(ownTagFor(exporter), instance);
    }
  }

  /** Tags are numbered within an instance, so one that crosses modules is found by its name. */
  private int ownTagFor(SpecModule exporter) {
    List<TagImport> tags =
        parsed.importSection().stream()
            .filter(TagImport.class::isInstance)
            .map(TagImport.class::cast)
            .toList();
    return IntStream.range(0, tags.size())
        .filter(tag -> exporter.exportIndex(tags.get(tag).name()) == exporter.instance.thrownTag())
        .findFirst()
        .orElse(-1);
  }

  private Optional<External> external(String module, String name) {
    if (module.equals("spectest")) {
      return Optional.ofNullable(SPECTEST.get(name));
    }
    return Optional.ofNullable(registered.get(module)).map(exporter -> exporter.copyOf(name));
  }

  private External copyOf(String name) {
    Layout layout = instance.image().layout();
    int index = exportIndex(name);
    return switch (exportType(name)) {
      case GLOBAL -> new External.Global(global(name, false)[0]);
      case MEMORY -> new External.Storage(MemoryOps.memorySize(instance), layout.maxMemoryPages());
      case TABLE ->
          new External.Storage(
              TableOps.tableSize(index, instance), layout.maxTableSizes().get(index));
      default -> new External.Tag();
    };
  }

  private int exportIndex(String name) {
    return export(name).index();
  }

  private ExternalType exportType(String name) {
    return export(name).exportType();
  }

  private com.dylibso.chicory.wasm.types.Export export(String name) {
    return IntStream.range(0, parsed.exportSection().exportCount())
        .mapToObj(parsed.exportSection()::getExport)
        .filter(export -> export.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
