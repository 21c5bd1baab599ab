package dev.cloche.python.internal;

import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Linkage;
import dev.cloche.spi.wasm.Linker;
import dev.cloche.spi.wasm.SideModule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The host's half of {@code dlopen} and {@code dlsym}. It keeps nothing: a handle has its path, and
 * the instance has its links. Only an installed library's modules can be opened.
 */
public final class DynamicLoader {
  /** Where Emscripten's handle has the path. */
  private static final int PATH_OFFSET = 36;

  private static final int MAX_NAME_BYTES = 10_000;
  private static final int MAX_DEPTH = 32;

  private final CPython python;
  private final Instance memory;
  private final NativeModules modules;

  DynamicLoader(CPython python, NativeModules modules) {
    this.python = python;
    this.modules = modules;
    memory = python.instance;
  }

  @Import("_dlopen_js")
  public int open(int handle) {
    String path = stringAt(handle + PATH_OFFSET);
    try {
      link(find(path), new HashSet<>());
      return 1;
    } catch (Linker.Failure e) {
      return fail(path + ": " + e.getMessage());
    }
  }

  @Import("_dlsym_js")
  public int lookUp(int handle, int name, int unusedIndex) {
    String symbol = stringAt(name);
    // The handles below 1 stand for all modules.
    Optional<SideModule> module =
        handle > 0 ? modules.find(stringAt(handle + PATH_OFFSET)) : Optional.empty();
    try {
      int found =
          module.isPresent()
              ? linker().exportOf(module.get().number(), symbol)
              : linker().anyExport(symbol);
      return found != 0 ? found : fail("undefined symbol: " + symbol);
    } catch (Linker.Failure e) {
      return fail(symbol + ": " + e.getMessage());
    }
  }

  /** Libraries may need one another, so each is begun only once. */
  private void link(SideModule module, Set<Integer> begun) throws Linker.Failure {
    Linker linker = linker();
    if (linker.isLinked(module.number()) || !begun.add(module.number())) {
      return;
    }
    if (begun.size() > MAX_DEPTH) {
      throw new Linker.Failure("it needs more than " + MAX_DEPTH + " libraries");
    }
    Linkage linkage = module.linkage();
    List<SideModule> needed = new ArrayList<>();
    for (String name : linkage.libraries()) {
      needed.add(find(name));
      link(find(name), begun);
    }
    // The initialiser of a needed library may have opened this one.
    if (linker.isLinked(module.number())) {
      return;
    }
    int block = python.api("malloc", linkage.memoryBytes() + linkage.alignment());
    if (block == 0) {
      throw new Linker.Failure("out of memory");
    }
    try {
      linker.link(module, (block + linkage.alignment() - 1) & -linkage.alignment(), needed);
    } catch (Linker.Failure e) {
      python.api("free", block);
      throw e;
    }
  }

  private SideModule find(String path) throws Linker.Failure {
    return modules
        .find(path)
        .orElseThrow(() -> new Linker.Failure(path + " is not among the sandbox's libraries"));
  }

  private Linker linker() {
    return new Linker(memory, modules.main.symbols().get());
  }

  private String stringAt(int address) {
    return memory.readString(address, memory.stringLength(address, MAX_NAME_BYTES));
  }

  private int fail(String message) {
    int format = python.newCString(message.replace("%", "%%"));
    python.api("__dl_seterr", format, 0);
    python.api("free", format);
    return 0;
  }
}
