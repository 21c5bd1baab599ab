package dev.cloche.python.internal;

import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.SideModule;
import dev.cloche.wasi.spi.FileTree;
import dev.cloche.wasi.spi.GuestSystem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An interpreter with an embedder's libraries. Each starting image of theirs has its own. */
final class PythonBuild implements Build {
  /** AbiTest lists what each version needs of the host. */
  static final int ABI = 1;

  private static final int INTERPRETERS_PARTS = 2;

  final Interpreter interpreter;
  final @Nullable SitePackages packages;

  PythonBuild(Interpreter interpreter, @Nullable SitePackages packages) {
    this.interpreter = interpreter;
    this.packages = packages;
  }

  FileTree files() {
    return packages == null ? interpreter.library().get() : packages.files;
  }

  NativeModules nativeModules() {
    return packages == null ? NativeModules.NONE : packages.nativeModules;
  }

  @Override
  public int abi() {
    return ABI;
  }

  @Override
  public List<Part> parts() {
    return Stream.concat(
            Stream.of(interpreter.module().part(), interpreter.libraryPart().get()),
            libraries().stream().map(PreparedLibrary::asPart))
        .toList();
  }

  @Override
  public @Nullable SideModule sideModule(int number) {
    return nativeModules().numbered(number);
  }

  @Override
  public SystemState.Saved readSystem(StateReader in) {
    return GuestSystem.read(in, files());
  }

  @Override
  public List<Language.Interpreted> open(Stored other) {
    Interpreter stored = interpreter.orThatOf(other);
    List<PreparedLibrary> libraries =
        other.partNames().stream()
            .skip(INTERPRETERS_PARTS)
            .map(
                name ->
                    libraries().stream()
                        .filter(own -> own.partName().equals(name))
                        .findAny()
                        .orElseGet(() -> PreparedLibrary.stored(name, other, stored.module())))
            .toList();
    var build =
        new PythonBuild(stored, libraries.isEmpty() ? null : new SitePackages(stored, libraries));
    Image start = other.start(stored.module().image().get(), build::sideModule);
    return List.of(new Python(() -> start, null, build));
  }

  private List<PreparedLibrary> libraries() {
    return packages == null ? List.of() : packages.libraries;
  }
}
