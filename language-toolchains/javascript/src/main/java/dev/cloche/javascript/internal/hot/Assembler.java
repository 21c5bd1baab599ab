package dev.cloche.javascript.internal.hot;

import static java.util.Objects.requireNonNull;

import com.dylibso.chicory.wasm.types.OpCode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.javascript.internal.hot.Term.Local;
import dev.cloche.javascript.internal.hot.Toolkit.Kind;
import dev.cloche.javascript.internal.hot.Toolkit.Piece;
import dev.cloche.javascript.internal.hot.Toolkit.Stencil;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the body of one WebAssembly function, from single instructions and from stencils. */
final class Assembler {
  private static final int MAX_BYTES = 256 << 10;
  private static final int MAX_NESTING = 2000;
  private static final int VALUE_ALIGNMENT = 3;

  /** A block or a loop that is open. */
  record Label(int depth) {}

  private final Toolkit toolkit;
  private final WasmBytes code = new WasmBytes();
  private final StringBuilder locals = new StringBuilder(SideModuleWriter.PARAMETERS);
  private final List<String> helpers = new ArrayList<>();

  /** The locals that stencils use, by their type and index there. */
  private final Map<String, Local> scratch = new HashMap<>();

  private int depth;

  Assembler(Toolkit toolkit) {
    this.toolkit = toolkit;
  }

  Local newLocal(String type) {
    locals.append(type);
    return new Local(locals.length() - 1);
  }

  void emit(OpCode opcode) {
    code.opcode(opcode);
  }

  void emit(OpCode opcode, int immediate) {
    code.opcode(opcode).unsigned(immediate);
  }

  void push(Term term) {
    if (term instanceof Local local) {
      emit(OpCode.LOCAL_GET, local.index());
    } else if (term instanceof Term.Int number) {
      code.opcode(OpCode.I32_CONST).signed(number.value());
    } else if (term instanceof Term.Bits value) {
      code.opcode(OpCode.I64_CONST).signed(value.bits());
    } else if (term instanceof Term.Sum sum) {
      apply(OpCode.I32_ADD, sum.base(), new Term.Int(sum.offset()));
    }
  }

  void apply(OpCode opcode, Term... operands) {
    Stream.of(operands).forEach(this::push);
    emit(opcode);
  }

  /** Pops into a local. */
  void set(Local local) {
    emit(OpCode.LOCAL_SET, local.index());
  }

  void set(Local local, Term value) {
    push(value);
    set(local);
  }

  void load(Term address) {
    push(address);
    code.opcode(OpCode.I64_LOAD).unsigned(VALUE_ALIGNMENT).unsigned(0);
  }

  void store(Term address, Term value) {
    push(address instanceof Term.Sum sum ? sum.base() : address);
    push(value);
    int offset = address instanceof Term.Sum sum ? sum.offset() : 0;
    code.opcode(OpCode.I64_STORE).unsigned(VALUE_ALIGNMENT).unsigned(offset);
  }

  /** Opens a {@code block}, a {@code loop} or an {@code if}. */
  @CanIgnoreReturnValue
  Label open(OpCode kind) {
    Uncompilable.unless(depth < MAX_NESTING, "it has too many branches");
    code.opcode(kind).type("");
    return new Label(++depth);
  }

  void close() {
    emit(OpCode.END);
    depth--;
  }

  /** Pops a condition. */
  void onlyIf(Runnable body) {
    open(OpCode.IF);
    body.run();
    close();
  }

  void jump(Label label) {
    emit(OpCode.BR, depth - label.depth());
  }

  void jumpIf(Label label) {
    emit(OpCode.BR_IF, depth - label.depth());
  }

  /** Calls a function that the interpreter exports. */
  void call(String helper, Term... arguments) {
    Stream.of(arguments).forEach(this::push);
    if (!helpers.contains(helper)) {
      helpers.add(helper);
    }
    emit(OpCode.CALL, helpers.indexOf(helper));
  }

  /** Copies in a stencil that cannot fail. */
  void paste(String name, Term... arguments) {
    paste(name, List.of(arguments), () -> emit(OpCode.UNREACHABLE));
  }

  /**
   * Copies in a stencil, which leaves its result on the stack.
   *
   * @param onFailure writes code that jumps away
   */
  void paste(String name, List<Term> arguments, Runnable onFailure) {
    Uncompilable.unless(code.size() < MAX_BYTES, "its code is too large");
    Stencil stencil = requireNonNull(toolkit.stencils().get(name), name);
    List<Term> bound = bind(stencil, arguments);
    // A block's own result would be a new variable each time, and so make the JVM's frames large.
    Local result =
        stencil.result().isEmpty()
            ? null
            : scratch.computeIfAbsent(stencil.result(), this::newLocal);
    Label done = open(OpCode.BLOCK);
    Label failed = stencil.has(Kind.FAIL) ? open(OpCode.BLOCK) : done;
    for (Piece piece : stencil.pieces()) {
      if (piece.kind() == Kind.RETURN && result != null) {
        set(result);
      }
      copy(piece, bound, done, failed);
    }
    if (stencil.has(Kind.FAIL)) {
      close();
      onFailure.run();
    }
    close();
    if (result != null) {
      push(result);
    }
  }

  byte[] toModule() {
    emit(OpCode.END);
    String others = locals.substring(SideModuleWriter.PARAMETERS.length());
    return SideModuleWriter.write(others, code, helpers, toolkit.helpers());
  }

  /** An argument stands for its parameter, unless the stencil assigns to that. */
  private List<Term> bind(Stencil stencil, List<Term> arguments) {
    List<Term> bound = new ArrayList<>();
    for (int i = 0; i < stencil.locals().length(); i++) {
      if (i < arguments.size() && !stencil.assigns(i)) {
        bound.add(arguments.get(i));
      } else {
        String type = stencil.locals().substring(i, i + 1);
        Local local = scratch.computeIfAbsent(type + i, unused -> newLocal(type));
        bound.add(local);
        if (i < arguments.size()) {
          set(local, arguments.get(i));
        }
      }
    }
    return bound;
  }

  private void copy(Piece piece, List<Term> bound, Label done, Label failed) {
    switch (piece.kind()) {
      case VERBATIM -> code.all(HexFormat.of().parseHex(piece.text()));
      case GET -> push(bound.get(piece.index()));
      case SET -> set((Local) bound.get(piece.index()));
      case TEE -> emit(OpCode.LOCAL_TEE, ((Local) bound.get(piece.index())).index());
      case CALL -> call(piece.text());
      case CALL_CODE -> code.opcode(OpCode.CALL_INDIRECT).unsigned(0).unsigned(0);
      case RETURN -> emit(OpCode.BR, piece.index() + depth - done.depth());
      case FAIL -> emit(OpCode.BR, piece.index() + depth - failed.depth());
    }
  }
}
