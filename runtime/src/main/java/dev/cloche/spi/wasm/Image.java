package dev.cloche.spi.wasm;

/** A compiled module with the state that each call starts from. Images compare by identity. */
public final class Image {
  final CallTable calls;
  private final Snapshot snapshot;
  private final long preloadedBytes;

  /** Joins the parts that the compiler made. */
  public Image(Code code, Layout layout, Snapshot snapshot) {
    this(new CallTable(code, layout), snapshot, 0);
  }

  private Image(CallTable calls, Snapshot snapshot, long preloadedBytes) {
    this.calls = calls;
    this.snapshot = snapshot;
    this.preloadedBytes = preloadedBytes;
  }

  /** The module's generated code. */
  public Code code() {
    return calls.code;
  }

  /** The module's exports, bounds and segments. */
  public Layout layout() {
    return calls.layout;
  }

  /** The state that each call starts from. */
  public Snapshot snapshot() {
    return snapshot;
  }

  /** What preloaded libraries take. It does not count against a guest's memory cap. */
  public long preloadedBytes() {
    return preloadedBytes;
  }

  /** What a guest that has just started counts against its memory cap. */
  public long footprintBytes() {
    return snapshot.footprintBytes() - preloadedBytes;
  }

  /** Returns the same module, starting from another state. */
  public Image startingFrom(Snapshot state) {
    return startingFrom(state, 0);
  }

  Image startingFrom(Snapshot state, long preloadedBytes) {
    return new Image(calls, state, preloadedBytes);
  }

  /** The same, for a state that libraries have made larger. */
  public Image preloaded(Snapshot state) {
    return new Image(calls, state, state.footprintBytes() - footprintBytes());
  }
}
