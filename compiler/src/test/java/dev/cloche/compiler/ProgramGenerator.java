package dev.cloche.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes random modules that are valid and always end. Each exports the functions {@code f0},
 * {@code f1} and so on, all of type {@code (i32, i64) -> i64}.
 *
 * <p>It leaves out {@code copysign} and {@code convert_i64_u}, which Chicory's interpreter gets
 * wrong for some operands. The specification's tests cover them.
 */
final class ProgramGenerator {
  static final int FUNCTIONS = 12;

  private static final List<String> TYPES = List.of("i32", "i64", "f32", "f64");
  private static final int LOCALS_PER_TYPE = 3;
  private static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    7,
    31,
    32,
    63,
    64,
    255,
    4095,
    65535,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0xFFFFFFFFL,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private final Random random;

  /** The labels that may be branched to, each with its result type or the empty string. */
  private final List<Map.Entry<String, String>> labels = new ArrayList<>();

  private int function;
  private int labelCount;
  private int loopDepth;

  ProgramGenerator(long seed) {
    random = new Random(seed);
  }

  String module() {
    var text =
        new StringBuilder(
            """
        (module
          (type $main (func (param i32 i64) (result i64)))
          (memory 2 4)
          (table $table 16 32 funcref)
          (tag $small (param i32))
          (tag $pair (param i64 i32))
          (global $i32 (mut i32) (i32.const 5))
          (global $i64 (mut i64) (i64.const -9))
          (global $f32 (mut f32) (f32.const 1.5))
          (global $f64 (mut f64) (f64.const -0.25))
          (data (i32.const 4090) "these bytes cross a page")
          (data $passive "0123456789abcdef")
          (elem (table $table) (i32.const 0) func $leaf $leaf $leaf $leaf $leaf $leaf $swap)
          (elem $spare func $leaf $swap)
          (func $leaf (type $main) (i64.add (i64.extend_i32_s (local.get 0)) (local.get 1)))
          (func $swap (param i32 i64) (result i64 i32) (local.get 1) (local.get 0))
          (func $f32 (param f32) (result f32)
            (select (local.get 0) (f32.const 0) (f32.eq (local.get 0) (local.get 0))))
          (func $f64 (param f64) (result f64)
            (select (local.get 0) (f64.const 0) (f64.eq (local.get 0) (local.get 0))))
        """);
    for (function = 0; function < FUNCTIONS; function++) {
      text.append(
          "(func $main%d (export \"f%d\") (type $main) (param $i32_0 i32) (param $i64_0 i64) (result i64)\n"
              .formatted(function, function));
      for (String type : TYPES) {
        for (int i = type.startsWith("i") ? 1 : 0; i < LOCALS_PER_TYPE; i++) {
          text.append("(local $%s_%d %s)".formatted(type, i, type));
        }
      }
      text.append("(local $turns0 i32) (local $turns1 i32) (local $exn exnref)\n");
      text.append(statements(3 + random.nextInt(12), 3));
      text.append("(i64.xor (i64.extend_i32_u (local.get $i32_1)) ")
          .append(value("i64", 3))
          .append("))\n");
    }
    return text.append(")").toString();
  }

  private String statements(int count, int depth) {
    return Stream.generate(() -> statement(depth)).limit(count).collect(Collectors.joining("\n"));
  }

  private String statement(int depth) {
    String type = pick(TYPES);
    return switch (random.nextInt(depth <= 0 ? 6 : 15)) {
      case 0, 1, 2 -> "(local.set %s %s)".formatted(local(type), value(type, depth + 1));
      case 3 -> "(global.set $%s %s)".formatted(type, value(type, depth));
      case 4, 5 -> store(type, depth);
      case 6 -> within("", label -> "(block %s %s)".formatted(label, statements(3, depth - 1)));
      case 7 ->
          "(if %s (then %s) (else %s))"
              .formatted(value("i32", depth), statements(2, depth - 1), statements(2, depth - 1));
      case 8 -> loop(depth);
      case 9 -> "(if %s (then %s))".formatted(rarely(depth), escape(depth - 1));
      case 10 -> branchTable(depth);
      case 11 -> tryTable(depth);
      case 12 -> bulk(depth);
      case 13 ->
          "(call $swap %s %s) (local.set %s) (local.set %s)"
              .formatted(value("i32", depth), value("i64", depth), local("i32"), local("i64"));
      default -> "(drop %s)".formatted(value(type, depth));
    };
  }

  private String store(String type, int depth) {
    String width =
        type.startsWith("f")
            ? ""
            : type.equals("i32") ? pick("", "8", "16") : pick("", "8", "16", "32");
    // In a narrow store, Chicory's interpreter lets address plus offset wrap round where it must
    // trap.
    int offset = width.isEmpty() ? random.nextInt(9) : 0;
    return "(%s.store%s offset=%d %s %s)"
        .formatted(type, width, offset, address(depth), value(type, depth));
  }

  private String bulk(int depth) {
    return switch (random.nextInt(10)) {
      case 0, 1 ->
          "(memory.fill %s %s %s)"
              .formatted(address(depth), value("i32", 1), masked(0x1FFF, depth));
      case 2, 3 ->
          "(memory.copy %s %s %s)".formatted(address(depth), address(depth), masked(0x1FFF, depth));
      case 4 ->
          "(memory.init $passive %s %s %s)".formatted(address(depth), masked(7, 1), masked(7, 1));
      case 5 -> "(local.set $i32_2 (memory.grow %s))".formatted(masked(1, 1));
      case 6 ->
          "(local.set $i32_2 (table.grow $table (ref.func $leaf) %s))".formatted(masked(7, 1));
      case 7 ->
          "(table.init $table $spare %s (i32.const 0) %s)".formatted(masked(15, 1), masked(1, 1));
      case 8 ->
          "(table.copy $table $table %s %s %s)".formatted(masked(7, 1), masked(3, 1), masked(3, 1));
      default ->
          "(if %s (then %s))"
              .formatted(rarely(depth), pick("(data.drop $passive)", "(elem.drop $spare)"));
    };
  }

  private String loop(int depth) {
    if (loopDepth == 2) {
      return statement(0);
    }
    String turns = "$turns" + loopDepth++;
    String body = statements(3, depth - 1);
    loopDepth--;
    return "(local.set %s (i32.const 4)) (loop $again %s (br_if $again (local.tee %s (i32.sub (local.get %s) (i32.const 1)))))"
        .formatted(turns, body, turns, turns);
  }

  /** A switch that falls through its cases, at times large enough to become a lookup. */
  private String branchTable(int depth) {
    int cases = random.nextInt(4) == 0 ? 30 : 3;
    var text = new StringBuilder("(block ".repeat(cases)).append("(br_table ");
    IntStream.range(0, cases).forEach(i -> text.append((i * 7) % cases).append(' '));
    text.append(masked(31, depth)).append(")");
    IntStream.range(0, cases)
        .forEach(i -> text.append(")").append(statement(cases > 3 ? 0 : depth - 1)));
    return text.toString();
  }

  private String tryTable(int depth) {
    String body =
        statements(2, depth - 1)
            + "(if %s (then %s))".formatted(masked(1, 1), raise(depth - 1))
            + statement(0);
    return switch (random.nextInt(3)) {
      case 0 ->
          "(local.set %s (block $caught (result i32) (try_table (catch $small $caught) %s) (i32.const 3)))"
              .formatted(local("i32"), body);
      case 1 -> "(block $caught (try_table (catch_all $caught) %s))".formatted(body);
      default ->
          "(block $done (local.set $exn (block $caught (result exnref) (try_table (catch_all_ref $caught) %s) (br $done))) (if %s (then (throw_ref (local.get $exn)))))"
              .formatted(body, rarely(1));
    };
  }

  private String raise(int depth) {
    return random.nextInt(4) > 0
        ? "(throw $small %s)".formatted(value("i32", depth))
        : "(throw $pair %s %s)".formatted(value("i64", depth), value("i32", depth));
  }

  private String escape(int depth) {
    if (labels.isEmpty() || random.nextInt(4) == 0) {
      return pick("(return %s)".formatted(value("i64", depth)), raise(depth), "(unreachable)");
    }
    var label = pick(labels);
    return "(br %s %s)"
        .formatted(
            label.getKey(), label.getValue().isEmpty() ? "" : value(label.getValue(), depth));
  }

  private String value(String type, int depth) {
    int below = depth - 1;
    return switch (random.nextInt(depth <= 0 ? 4 : 14)) {
      case 0 -> constant(type);
      case 1, 2 -> "(local.get %s)".formatted(local(type));
      case 3 -> "(global.get $%s)".formatted(type);
      case 4 -> "(local.tee %s %s)".formatted(local(type), value(type, below));
      case 5 -> load(type, below);
      case 6 ->
          "(select %s %s %s)"
              .formatted(value(type, below), value(type, below), value("i32", below));
      case 7 ->
          "(if (result %s) %s (then %s) (else %s))"
              .formatted(type, value("i32", below), value(type, below), value(type, below));
      case 8 ->
          within(
              type,
              label ->
                  "(block %s (result %s) %s (br_if %s %s %s))"
                      .formatted(
                          label,
                          type,
                          statement(below - 1),
                          label,
                          value(type, below),
                          value("i32", below)));
      case 9 -> conversion(type, below);
      case 10 ->
          type.equals("i64")
              ? call(below)
              : type.equals("i32") ? comparison(below) : constant(type);
      default -> arithmetic(type, below);
    };
  }

  private String arithmetic(String type, int depth) {
    if (type.startsWith("f")) {
      return canonical(
          type,
          random.nextBoolean()
              ? "(%s.%s %s)"
                  .formatted(
                      type,
                      pick("abs", "neg", "sqrt", "ceil", "floor", "trunc", "nearest"),
                      value(type, depth))
              : "(%s.%s %s %s)"
                  .formatted(
                      type,
                      pick("add", "sub", "mul", "div", "min", "max"),
                      value(type, depth),
                      value(type, depth)));
    }
    return switch (random.nextInt(8)) {
      case 0 ->
          "(%s.%s %s)"
              .formatted(
                  type,
                  pick("clz", "ctz", "popcnt", "extend8_s", "extend16_s"),
                  value(type, depth));
      case 1 ->
          "(%s.%s %s (%s.or %s (%s.const %d)))"
              .formatted(
                  type,
                  pick("div_s", "div_u", "rem_s", "rem_u"),
                  value(type, depth),
                  type,
                  value(type, depth),
                  type,
                  random.nextInt(12));
      default ->
          "(%s.%s %s %s)"
              .formatted(
                  type,
                  pick(
                      "add", "sub", "mul", "and", "or", "xor", "shl", "shr_s", "shr_u", "rotl",
                      "rotr"),
                  value(type, depth),
                  value(type, depth));
    };
  }

  private String comparison(int depth) {
    String type = pick(TYPES);
    String relation = pick("lt", "gt", "le", "ge") + (type.startsWith("i") ? pick("_s", "_u") : "");
    String test =
        "(%s.%s %s %s)"
            .formatted(
                type, pick("eq", "ne", relation, relation), value(type, depth), value(type, depth));
    return random.nextBoolean() ? test : "(i32.eqz " + test + ")";
  }

  private String conversion(String type, int depth) {
    String sign = pick("_s", "_u");
    if (type.startsWith("f")) {
      String from = pick("i32", "i64");
      return "(%s.convert_%s%s %s)"
          .formatted(type, from, from.equals("i64") ? "_s" : sign, value(from, depth));
    }
    String from = pick("f32", "f64");
    return pick(
        "(%s.trunc_%s%s%s %s)"
            .formatted(type, random.nextInt(10) == 0 ? "" : "sat_", from, sign, value(from, depth)),
        type.equals("i32")
            ? "(i32.wrap_i64 %s)".formatted(value("i64", depth))
            : "(i64.extend_i32%s %s)".formatted(sign, value("i32", depth)));
  }

  /** Functions call only earlier ones, and not from loops, so every run is short. */
  private String call(int depth) {
    String arguments = value("i32", depth) + value("i64", depth);
    return function == 0 || loopDepth > 0 || random.nextInt(3) > 0
        ? "(call_indirect $table (type $main) %s %s)"
            .formatted(arguments, masked(random.nextInt(8) == 0 ? 31 : 3, depth))
        : "(call $main%d %s)".formatted(random.nextInt(Math.min(function, 3)), arguments);
  }

  private String load(String type, int depth) {
    String width =
        type.startsWith("f") || random.nextBoolean()
            ? ""
            : pick("8", "16", type.equals("i64") ? "32" : "8") + pick("_s", "_u");
    return canonical(
        type, "(%s.load%s offset=%d %s)".formatted(type, width, random.nextInt(9), address(depth)));
  }

  /** Mostly at the edge of a page, where a store may straddle, and at times out of bounds. */
  private String address(int depth) {
    return switch (random.nextInt(40)) {
      case 0 -> value("i32", depth);
      case 1, 2 -> masked(0x3FFFF, depth);
      default ->
          "(i32.add (i32.const %d) %s)"
              .formatted(4096 * (1 + random.nextInt(30)) - 12, masked(15, depth - 1));
    };
  }

  /** A NaN's bits are not specified, so none is allowed to live. */
  private static String canonical(String type, String value) {
    return type.startsWith("f") ? "(call $%s %s)".formatted(type, value) : value;
  }

  private String constant(String type) {
    long bits =
        random.nextBoolean()
            ? EDGES[random.nextInt(EDGES.length)]
            : random.nextLong() >> random.nextInt(64);
    String digits =
        type.equals("i32")
            ? "" + (int) bits
            : type.equals("i64") ? "" + bits : bits + pick("", ".5");
    return "(%s.const %s)".formatted(type, digits);
  }

  private String rarely(int depth) {
    return "(i32.eq %s (i32.const 5))".formatted(masked(7, depth));
  }

  private String masked(int mask, int depth) {
    return "(i32.and %s (i32.const %d))".formatted(value("i32", depth - 1), mask);
  }

  private String local(String type) {
    return "$%s_%d".formatted(type, random.nextInt(LOCALS_PER_TYPE));
  }

  private String within(String type, UnaryOperator<String> body) {
    labels.add(Map.entry("$label" + labelCount++, type));
    String text = body.apply(labels.get(labels.size() - 1).getKey());
    labels.remove(labels.size() - 1);
    return text;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
