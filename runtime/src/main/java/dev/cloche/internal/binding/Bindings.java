package dev.cloche.internal.binding;

import dev.cloche.Declarations;
import dev.cloche.InvalidJobException;
import dev.cloche.internal.value.Mapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A job's capabilities by their global names. Immutable. */
public final class Bindings {
  /** None. */
  public static final Bindings NONE = new Bindings(new TreeMap<>());

  /** The name that the languages' own HTTP functions call. */
  static final String FETCH = "fetch";

  /** What either language, or Cloche, needs for itself. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          False None True and as assert async await break case catch class const continue debugger def \
          default del delete do elif else enum except export extends false finally for from function \
          global globalThis if import in input inputs instanceof is lambda let module new nonlocal not \
          null or pass raise require return super switch this throw true try typeof undefined var void \
          while with yield NaN Infinity"""
              .split(" ", -1));

  private final SortedMap<String, Capability> capabilities;
  private final Map<String, HostFunction> functions = new LinkedHashMap<>();
  private final List<String> functionNames;
  private final Map<String, String> callersTools = new TreeMap<>();

  private Bindings(SortedMap<String, Capability> capabilities) {
    this.capabilities = capabilities;
    capabilities.forEach(
        (name, capability) ->
            capability
                .members()
                .forEach(
                    (member, function) ->
                        functions.put(member.isEmpty() ? name : name + "." + member, function)));
    functionNames = List.copyOf(functions.keySet());
    functions.forEach(
        (name, function) -> {
          if (function.handler() instanceof HostFunction.Deferral deferral) {
            callersTools.put(name, deferral.jsonSchema());
          }
        });
  }

  /** Returns these with one more, in place of any of that name. */
  public Bindings with(String name, Capability capability) {
    if (!Capability.isIdentifier(name) || RESERVED.contains(name)) {
      throw new InvalidJobException(
          "bindings",
          "'" + name + "' cannot name a binding: use letters, digits and _, and no reserved word");
    }
    var all = new TreeMap<>(capabilities);
    all.put(name, capability);
    return new Bindings(all);
  }

  /** The functions, such as {@code orders.find}, in alphabetical order. */
  public List<String> functionNames() {
    return functionNames;
  }

  /** The schema of each function that the caller answers, or empty text. */
  public Map<String, String> callersTools() {
    return callersTools;
  }

  /** Describes them in both languages. */
  public Declarations declarations(Mapping mapping) {
    return new Declarations(
        new TypeScriptDeclarations(mapping).write(capabilities),
        new PythonDeclarations(mapping).write(capabilities));
  }

  @Nullable HostFunction find(String name) {
    return functions.get(name);
  }
}
