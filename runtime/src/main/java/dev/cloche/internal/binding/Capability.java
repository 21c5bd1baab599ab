package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.CallContext;
import dev.cloche.Description;
import dev.cloche.internal.binding.HostFunction.Parameter;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link dev.cloche.Binding} holds.
 *
 * @param members an object's functions by name, or one function under the empty name
 */
public record Capability(SortedMap<String, HostFunction> members, String description) {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

  /** One function. */
  public static Capability of(HostFunction function) {
    return new Capability(new TreeMap<>(Map.of("", function)), "");
  }

  /** An object of single functions. */
  public static Capability group(Map<String, Capability> functions) {
    SortedMap<String, HostFunction> members = new TreeMap<>();
    functions.forEach(
        (name, capability) -> {
          if (!capability.isFunction()) {
            throw new IllegalArgumentException(
                "the member " + name + " must be one function, but is an object");
          }
          if (requireNonNull(capability.members.get("")).isCallers()) {
            throw new IllegalArgumentException(
                "the member " + name + " is answered by the caller, so bind it by itself");
          }
          members.put(checkedName(name), capability.members.get(""));
        });
    return new Capability(members, "");
  }

  /** An object with an interface's instance methods. */
  public static Capability ofInterface(Class<?> api, Object implementation) {
    if (!api.isInterface()) {
      throw new IllegalArgumentException(
          api.getName()
              + " is not an interface, so it does not say which methods a guest may call");
    }
    SortedMap<String, HostFunction> members = new TreeMap<>();
    for (Method method : api.getMethods()) {
      if (!Modifier.isStatic(method.getModifiers()) && !method.isSynthetic()) {
        if (members.put(checkedName(method.getName()), functionOf(method, implementation))
            != null) {
          throw new IllegalArgumentException(
              api.getName()
                  + " overloads "
                  + method.getName()
                  + ", which guests cannot tell apart");
        }
      }
    }
    return new Capability(members, descriptionOf(api));
  }

  static boolean isIdentifier(String name) {
    return IDENTIFIER.matcher(name).matches();
  }

  static String descriptionOf(AnnotatedElement element) {
    Description description = element.getAnnotation(Description.class);
    return description == null ? "" : description.value();
  }

  /** The same, with another description. */
  public Capability describedAs(String text) {
    return isFunction()
        ? of(requireNonNull(members.get("")).describedAs(text))
        : new Capability(members, text);
  }

  boolean isFunction() {
    return members.containsKey("");
  }

  private static String checkedName(String name) {
    // A JavaScript object with a `then` is taken for a promise.
    if (!isIdentifier(name) || name.equals("then")) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a function: use letters, digits and _");
    }
    return name;
  }

  private static HostFunction functionOf(Method method, Object implementation) {
    method.setAccessible(true);
    List<Parameter> parameters =
        Stream.of(method.getParameters())
            .filter(parameter -> parameter.getType() != CallContext.class)
            .map(
                parameter ->
                    new Parameter(
                        parameter.getName(),
                        parameter.getParameterizedType(),
                        descriptionOf(parameter)))
            .toList();
    Class<?>[] types = method.getParameterTypes();
    return HostFunction.typed(
        parameters,
        method.getGenericReturnType(),
        descriptionOf(method),
        (arguments, context) -> {
          Iterator<@Nullable Object> given = arguments.iterator();
          try {
            return method.invoke(
                implementation,
                Stream.of(types)
                    .map(type -> type == CallContext.class ? context : given.next())
                    .toArray());
          } catch (InvocationTargetException e) {
            throw new CompletionException(e.getCause());
          }
        });
  }
}
