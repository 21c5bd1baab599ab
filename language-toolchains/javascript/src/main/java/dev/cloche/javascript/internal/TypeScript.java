package dev.cloche.javascript.internal;

import java.util.List;

/** TypeScript, which runs as JavaScript once its types are removed. They are not checked. */
public final class TypeScript extends QuickJsLanguage {
  /** The language as it is installed, with no libraries. */
  public TypeScript() {}

  TypeScript(QuickJsBuild build) {
    super(build);
  }

  @Override
  public String name() {
    return "typescript";
  }

  @Override
  public List<String> aliases() {
    return List.of("ts");
  }

  /**
   * JavaScript's samples warm the interpreter, which leaves the translator's image to be loaded.
   */
  @Override
  public List<String> samples() {
    return List.of("const ready: boolean = true;");
  }
}
