package dev.cloche.python.internal;

import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.External;
import dev.cloche.compiler.spi.InterpreterModule;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.wasi.spi.FileTree;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** CPython with its standard library, which has Cloche's own modules too. */
record Interpreter(
    InterpreterModule module, Supplier<FileTree> library, Supplier<Build.Part> libraryPart) {
  static final BundledImage IMAGE =
      new BundledImage(Interpreter.class, StandardLibrary.RESOURCES + "prelude.image");

  /** As the build compiled it. Each part is read from the jar when it is first needed. */
  static final Interpreter BUNDLED =
      new Interpreter(
          InterpreterModule.bundled(IMAGE, StandardLibrary::read),
          StandardLibrary::tree,
          StandardLibrary::asPart);

  private static final Pattern USED_EXPORTS =
      Pattern.compile(
          "Py(Bytes|Bool|Object|Float|Long|Tuple|Err|Eval|Import|Module|Run|CFunction|InterpreterState|ThreadState|Unstable)?_\\w+|malloc|memalign|free|__errno_location|__dl_seterr|__wasm_call_ctors|emscripten_stack_init|__stack_(low|high|pointer)");

  static CompilerOptions options() {
    return CompilerOptions.named("dev.cloche.python.image.CPython")
        .withHosts(PythonGuest.HOSTS.toArray(Class<?>[]::new))
        // These are the addresses of functions for graphics, which nothing calls.
        .withExternals((module, name) -> Optional.of(new External.Global(0)))
        .withExports(USED_EXPORTS.asMatchPredicate())
        .withReplaced(OsErrors.REPLACED)
        .withStackArea(StackGuard.LOW, StackGuard.HIGH);
  }

  /** Returns a stored build's, which shares with this one what is the same. */
  Interpreter orThatOf(Build.Stored other) {
    StateReader.require(other.partNames().size() > 1, "its build is not one of CPython");
    InterpreterModule compiled = module.orThatOf(other, options());
    String name = other.partNames().get(1);
    if (name.equals(libraryPart.get().name())) {
      return new Interpreter(compiled, library, libraryPart);
    }
    FileTree stored = FileTree.of(other.read(name));
    return new Interpreter(compiled, () -> stored, () -> new Build.Part(name, stored.files()));
  }
}
