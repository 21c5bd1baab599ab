package dev.cloche.javascript.internal.hot;

import static java.util.Objects.requireNonNull;

import com.dylibso.chicory.wasm.types.OpCode;
import com.dylibso.chicory.wasm.types.SectionId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Wraps one function in a side module, which puts it in the table. Its type is the module's first.
 */
final class SideModuleWriter {
  /** Those of {@code Code} in hooks.h. */
  static final String PARAMETERS = "JJII";

  /** The index of the global. */
  static final int STACK_POINTER = 0;

  private static final byte[] HEADER = {0, 'a', 's', 'm', 1, 0, 0, 0};
  private static final int FUNCTION_TYPE = 0x60;
  private static final int FUNCREF = 0x70;

  // The kinds of import.
  private static final int FUNCTION = 0;
  private static final int TABLE = 1;
  private static final int MEMORY = 2;
  private static final int GLOBAL = 3;

  private SideModuleWriter() {}

  static byte[] write(
      String locals, WasmBytes code, List<String> helpers, Map<String, String> typesOfHelpers) {
    List<String> imported =
        helpers.stream().map(name -> requireNonNull(typesOfHelpers.get(name))).toList();
    List<String> types =
        Stream.concat(Stream.of(PARAMETERS + ":J"), imported.stream()).distinct().toList();
    return new WasmBytes()
        .all(HEADER)
        .next(SectionId.CUSTOM)
        .sized(needs())
        .next(SectionId.TYPE)
        .sized(types(types))
        .next(SectionId.IMPORT)
        .sized(imports(helpers, imported.stream().map(types::indexOf).toList()))
        .next(SectionId.FUNCTION)
        .sized(new WasmBytes().unsigned(1).unsigned(0))
        .next(SectionId.ELEMENT)
        .sized(element(helpers.size()))
        .next(SectionId.CODE)
        .sized(new WasmBytes().unsigned(1).sized(body(locals, code)))
        .toArray();
  }

  /** No memory, and one entry of the table. */
  private static WasmBytes needs() {
    return new WasmBytes()
        .name("dylink.0")
        .next(1)
        .sized(new WasmBytes().all(new byte[] {0, 0, 1, 0}));
  }

  private static WasmBytes types(List<String> keys) {
    var out = new WasmBytes().unsigned(keys.size());
    for (String key : keys) {
      int colon = key.indexOf(':');
      out.next(FUNCTION_TYPE).types(key.substring(0, colon)).types(key.substring(colon + 1));
    }
    return out;
  }

  private static WasmBytes imports(List<String> helpers, List<Integer> types) {
    var out = new WasmBytes().unsigned(4L + helpers.size());
    out.name("env").name("memory").next(MEMORY).next(0).unsigned(0);
    out.name("env").name("__indirect_function_table").next(TABLE).next(FUNCREF).next(0).unsigned(1);
    out.name("env").name("__stack_pointer").next(GLOBAL).type("I").next(1);
    out.name("env").name("__table_base").next(GLOBAL).type("I").next(0);
    for (int i = 0; i < helpers.size(); i++) {
      out.name("env").name(helpers.get(i)).next(FUNCTION).unsigned(types.get(i));
    }
    return out;
  }

  private static WasmBytes element(int function) {
    var out = new WasmBytes().unsigned(1).next(0);
    out.opcode(OpCode.GLOBAL_GET).unsigned(STACK_POINTER + 1).opcode(OpCode.END);
    return out.unsigned(1).unsigned(function);
  }

  private static WasmBytes body(String locals, WasmBytes code) {
    var out = new WasmBytes().unsigned(locals.length());
    locals.chars().forEach(letter -> out.unsigned(1).type(Character.toString(letter)));
    return out.all(code.toArray());
  }
}
