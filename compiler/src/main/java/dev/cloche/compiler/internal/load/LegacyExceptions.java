package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.types.FunctionSection;
import com.dylibso.chicory.wasm.types.ImportSection;
import com.dylibso.chicory.wasm.types.Section;
import com.dylibso.chicory.wasm.types.SectionId;
import com.dylibso.chicory.wasm.types.TagImport;
import com.dylibso.chicory.wasm.types.TagSection;
import com.dylibso.chicory.wasm.types.TypeSection;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Layout.Signature;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites a module that has the legacy {@code try} to use {@code try_table}, which is all that the
 * validator knows. What it writes is then scanned and validated like any module.
 */
final class LegacyExceptions {
  private static final int HEADER_BYTES = 8;

  /** The parser mistakes some lower numbers for value types. */
  private static final int FIRST_ADDED_TYPE = 128;

  private final List<Signature> types = new ArrayList<>();
  private final List<Integer> functionTypes = new ArrayList<>();
  private final List<Integer> tagTypes = new ArrayList<>();
  private final Map<String, Integer> addedTypes = new HashMap<>();
  private final int ownTypeCount;

  private LegacyExceptions(byte[] wasm) {
    var parser = Parser.builder().withCustomParsers(Map.of());
    IntStream.of(SectionId.TYPE, SectionId.IMPORT, SectionId.FUNCTION, SectionId.TAG)
        .forEach(parser::includeSectionId);
    parser.build().parse(new ByteArrayInputStream(wasm), this::note);
    ownTypeCount = types.size();
  }

  /** Takes a module that has been scanned. */
  static byte[] translate(byte[] wasm) {
    return new LegacyExceptions(wasm).rewrite(wasm);
  }

  /** One of the module's own types. */
  Signature type(long index) {
    return at(types.subList(0, ownTypeCount), index, "type");
  }

  /** The letters of a tag's payload. */
  String payloadOf(long tag) {
    return type(at(tagTypes, tag, "tag")).parameters();
  }

  /** Returns the number of a type that is added to the module. */
  int addType(Signature type) {
    while (types.size() < FIRST_ADDED_TYPE) {
      types.add(new Signature("", ""));
    }
    return addedTypes.computeIfAbsent(
        type.toString(),
        unused -> {
          types.add(type);
          ModuleLimit.TYPES.check(types.size());
          return types.size() - 1;
        });
  }

  private void note(Section section) {
    if (section instanceof TypeSection own) {
      Stream.of(own.types()).map(Signatures::of).forEach(types::add);
    } else if (section instanceof ImportSection imports) {
      imports.stream()
          .filter(TagImport.class::isInstance)
          .forEach(tag -> tagTypes.add(((TagImport) tag).tagType().typeIdx()));
    } else if (section instanceof TagSection tags) {
      Stream.of(tags.types()).forEach(tag -> tagTypes.add(tag.typeIdx()));
    } else if (section instanceof FunctionSection functions) {
      IntStream.range(0, functions.functionCount())
          .map(functions::getFunctionType)
          .forEach(functionTypes::add);
    }
  }

  /** The types are written last, since the code adds to them, and go first. */
  private byte[] rewrite(byte[] wasm) {
    var sections = new ByteWriter();
    for (var in = new ByteReader(wasm, HEADER_BYTES, wasm.length); in.remaining() > 0; ) {
      int id = in.next();
      ByteReader contents = in.slice();
      if (id != SectionId.TYPE) {
        sections.next(id).slice(id == SectionId.CODE ? code(contents) : contents.rest());
      }
    }
    var all = new ByteWriter().unsigned(types.size());
    types.forEach(
        type ->
            all.next(0x60)
                .slice(Signatures.encode(type.parameters()))
                .slice(Signatures.encode(type.results())));
    return new ByteWriter()
        .all(Arrays.copyOf(wasm, HEADER_BYTES))
        .next(SectionId.TYPE)
        .slice(all.toBytes())
        .all(sections.toBytes())
        .toBytes();
  }

  private byte[] code(ByteReader in) {
    int count = in.count();
    var out = new ByteWriter().unsigned(count);
    for (int function = 0; function < count; function++) {
      out.slice(
          LegacyFunction.translate(
              in.slice(), type(at(functionTypes, function, "function")), this));
    }
    return out.toBytes();
  }

  private static <T> T at(List<T> list, long index, String kind) {
    if (index < 0 || index >= list.size()) {
      throw new InvalidModuleException(
          "The module is invalid: unknown " + kind + " " + index + ".");
    }
    return list.get((int) index);
  }
}
