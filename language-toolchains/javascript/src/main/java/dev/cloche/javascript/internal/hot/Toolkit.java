package dev.cloche.javascript.internal.hot;

import dev.cloche.spi.wasm.Layout;
import java.util.List;
import java.util.Map;

/**
 * What the build has learnt from the interpreter's module. It is public so that it can be stored.
 *
 * @param helpers the {@link Layout.Signature#key} of each exported function that code may call
 */
public record Toolkit(Facts facts, Map<String, Stencil> stencils, Map<String, String> helpers) {
  /** What {@code hot_describe_interpreter} says. An opcode's number is its index. */
  public record Facts(int frameBytes, int cacheBytes, List<Opcode> opcodes) {}

  /** A line of QuickJS's table of opcodes. */
  public record Opcode(String name, int size, int pops, int pushes, String format) {}

  /**
   * A function of {@code stencils.c}. Types are the letters of a {@link Layout.Signature}.
   *
   * @param locals the types of its parameters, and then of its other locals
   */
  public record Stencil(String locals, String result, List<Piece> pieces) {
    boolean has(Kind kind) {
      return pieces.stream().anyMatch(piece -> piece.kind == kind);
    }

    boolean assigns(int local) {
      return pieces.stream()
          .anyMatch(
              piece -> (piece.kind == Kind.SET || piece.kind == Kind.TEE) && piece.index == local);
    }
  }

  /** How an instruction of a stencil is copied. */
  public enum Kind {
    /** The text is its bytes, in hexadecimal. */
    VERBATIM,
    /** The index is a local's, as for the next two. */
    GET,
    SET,
    TEE,
    /** The text names a helper. */
    CALL,
    /** It calls a compiled function. */
    CALL_CODE,
    /** The index is how many blocks it is in, as for the next. */
    RETURN,
    FAIL
  }

  /** An instruction of a stencil. */
  public record Piece(Kind kind, int index, String text) {}
}
