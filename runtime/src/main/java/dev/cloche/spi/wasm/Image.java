package dev.cloche.spi.wasm;

/** A compiled module with the state that each call starts from. Images compare by identity. */
public final class Image {
  private final Code code;
  private final Layout layout;
  private final Snapshot snapshot;

  /** Joins the parts that the compiler made. */
  public Image(Code code, Layout layout, Snapshot snapshot) {
    this.code = code;
    this.layout = layout;
    this.snapshot = snapshot;
  }

  /** The module's generated code. */
  public Code code() {
    return code;
  }

  /** The module's exports, bounds and segments. */
  public Layout layout() {
    return layout;
  }

  /** The state that each call starts from. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** Returns the same module, starting from another state. */
  public Image startingFrom(Snapshot state) {
    return new Image(code, layout, state);
  }
}
