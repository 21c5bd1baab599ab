package dev.cloche.javascript.internal.hot;

import static java.util.Objects.requireNonNull;

import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.FunctionBody;
import com.dylibso.chicory.wasm.types.FunctionType;
import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.ValType;
import com.dylibso.chicory.wasm.types.WasmEncoding;
import dev.cloche.javascript.internal.hot.Toolkit.Kind;
import dev.cloche.javascript.internal.hot.Toolkit.Piece;
import dev.cloche.javascript.internal.hot.Toolkit.Stencil;
import dev.cloche.spi.support.Records;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The build's step that cuts the stencils out of the interpreter's module. */
public final class StencilReader {
  private static final String PREFIX = "stencil_";

  private final WasmModule module;
  private final int importCount;
  private final Map<Integer, String> names = new HashMap<>();

  private StencilReader(byte[] wasm) {
    module = Parser.parse(wasm);
    importCount = module.importSection().importCount();
    for (int i = 0; i < importCount; i++) {
      names.put(i, module.importSection().getImport(i).name());
    }
  }

  /** Takes the module, and what its {@code hot_describe_interpreter} returns. */
  public static Toolkit read(byte[] wasm, byte[] facts) {
    var reader = new StencilReader(wasm);
    List<Export> functions =
        IntStream.range(0, reader.module.exportSection().exportCount())
            .mapToObj(reader.module.exportSection()::getExport)
            .filter(export -> export.exportType() == ExternalType.FUNCTION)
            .toList();
    Map<String, String> helpers = new TreeMap<>();
    for (Export export : functions) {
      FunctionType type = reader.typeOf(export);
      reader.names.put(export.index(), export.name());
      helpers.put(export.name(), letters(type.params()) + ":" + letters(type.returns()));
    }
    Map<String, Stencil> stencils = new TreeMap<>();
    functions.stream()
        .filter(export -> export.name().startsWith(PREFIX))
        .forEach(
            export ->
                stencils.put(export.name().substring(PREFIX.length()), reader.stencilOf(export)));
    return new Toolkit(Records.fromJson(facts, Toolkit.Facts.class), stencils, helpers);
  }

  private FunctionType typeOf(Export export) {
    return module
        .functionSection()
        .getFunctionType(export.index() - importCount, module.typeSection());
  }

  private Stencil stencilOf(Export export) {
    FunctionBody body = module.codeSection().getFunctionBody(export.index() - importCount);
    List<Piece> pieces = new ArrayList<>();
    int depth = 0;
    // The last instruction is the function's own end.
    for (Instruction instruction : body.instructions().subList(0, body.instructions().size() - 1)) {
      switch (instruction.opcode()) {
        case BLOCK, LOOP, IF -> depth++;
        case END -> depth--;
        default -> {}
      }
      pieces.add(pieceOf(instruction, depth, export.name()));
    }
    pieces.add(new Piece(Kind.RETURN, 0, ""));
    FunctionType type = typeOf(export);
    return new Stencil(
        letters(type.params()) + letters(body.localTypes()), letters(type.returns()), pieces);
  }

  private Piece pieceOf(Instruction instruction, int depth, String stencil) {
    int index = instruction.operandCount() == 0 ? 0 : (int) instruction.operand(0);
    return switch (instruction.opcode()) {
      case LOCAL_GET -> new Piece(Kind.GET, index, "");
      case LOCAL_SET -> new Piece(Kind.SET, index, "");
      case LOCAL_TEE -> new Piece(Kind.TEE, index, "");
      case RETURN -> new Piece(Kind.RETURN, depth, "");
      case CALL_INDIRECT -> new Piece(Kind.CALL_CODE, 0, "");
      case CALL -> {
        String callee = requireNonNull(names.get(index), stencil + " calls what is not exported");
        yield callee.equals("fail")
            ? new Piece(Kind.FAIL, depth, "")
            : new Piece(Kind.CALL, 0, callee);
      }
      case GLOBAL_GET, GLOBAL_SET -> throw new IllegalStateException(stencil + " uses the C stack");
      default -> new Piece(Kind.VERBATIM, 0, HexFormat.of().formatHex(encode(instruction)));
    };
  }

  private static byte[] encode(Instruction instruction) {
    var out = new WasmBytes().opcode(instruction.opcode());
    for (WasmEncoding encoding : OpCode.signature(instruction.opcode())) {
      switch (encoding) {
        case VARUINT -> out.unsigned(instruction.operand(0));
        case VARSINT32, VARSINT64 -> out.signed(instruction.operand(0));
        case BLOCK_TYPE -> out.next((byte) instruction.operand(0));
        case MEMARG -> out.unsigned(instruction.operand(0)).unsigned(instruction.operand(1));
        case FLOAT64 ->
            out.all(
                ByteBuffer.allocate(Long.BYTES)
                    .putLong(Long.reverseBytes(instruction.operand(0)))
                    .array());
        default -> throw new IllegalStateException("a stencil has " + instruction);
      }
    }
    return out.toArray();
  }

  private static String letters(List<ValType> types) {
    return types.stream()
        .map(type -> WasmBytes.letterOf(type.opcode()))
        .collect(Collectors.joining());
  }
}
