package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.internal.binding.Capability;
import dev.cloche.internal.binding.HostFunction;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A capability that a job is given with {@link Job#bind}: one function, or an object of functions.
 * Immutable.
 *
 * <p>Values cross by copy, through Jackson. A handler runs on one of the sandbox's threads. It may
 * block, or return a {@link CompletionStage}; when the call ends first, it is interrupted, or its
 * stage is cancelled. A {@link RefusalException} reaches the guest with its message. Any other
 * exception is logged, and shows the guest nothing.
 */
@CheckReturnValue
public final class Binding {
  final Capability capability;

  private Binding(Capability capability) {
    this.capability = capability;
  }

  /**
   * Returns an object with the abstract and default methods of an interface, and no others. A
   * parameter of type {@link CallContext} is filled in by the host. Compile with {@code
   * -parameters} to give the rest their names.
   *
   * @throws IllegalArgumentException if the type is not an interface, or overloads a method
   */
  public static <T> Binding of(Class<T> api, T implementation) {
    return new Binding(Capability.ofInterface(api, api.cast(requireNonNull(implementation))));
  }

  /** Returns a function of no arguments. */
  public static Binding function(Supplier<?> handler) {
    return new Binding(
        Capability.of(
            HostFunction.typed(
                List.of(), Object.class, "", (arguments, context) -> handler.get())));
  }

  /** Returns a function of one argument. */
  public static <A> Binding function(Class<A> argument, Function<A, ?> handler) {
    return function(argument, (value, context) -> handler.apply(value));
  }

  /** Returns a function of one argument, which is told of the call. */
  @SuppressWarnings("unchecked") // Class.cast would refuse int.class.
  public static <A> Binding function(Class<A> argument, BiFunction<A, CallContext, ?> handler) {
    var parameter = new HostFunction.Parameter("value", argument, "");
    return new Binding(
        Capability.of(
            HostFunction.typed(
                List.of(parameter),
                Object.class,
                "",
                (arguments, context) -> handler.apply((A) arguments.get(0), context))));
  }

  /**
   * Returns a function that takes one object, as agent frameworks hold tools. Python passes its
   * members as keyword arguments. They are checked against the schema, which is of draft 2020-12
   * unless its {@code $schema} names an earlier one. {@code format} is not checked, and a reference
   * to another document is never fetched.
   *
   * @throws IllegalArgumentException if the schema is not a JSON object
   */
  public static Binding tool(
      String jsonSchema, BiFunction<Map<String, @Nullable Object>, CallContext, ?> handler) {
    return new Binding(Capability.of(HostFunction.tool(jsonSchema, handler)));
  }

  /**
   * Returns a function that the caller answers, perhaps days later. It has no handler: a session's
   * call that can go no further without its answer ends as {@link Status#SUSPENDED}. It must be
   * bound by itself, and not in a {@linkplain #group group}.
   */
  public static Binding answeredByCaller() {
    return new Binding(Capability.of(HostFunction.callersTool("")));
  }

  /**
   * The same, for a function of one object that is checked as a {@link #tool}'s is.
   *
   * @throws IllegalArgumentException if the schema is not a JSON object
   */
  public static Binding answeredByCaller(String jsonSchema) {
    if (jsonSchema.isEmpty()) {
      throw new IllegalArgumentException("the schema must be a JSON object");
    }
    return new Binding(Capability.of(HostFunction.callersTool(jsonSchema)));
  }

  /**
   * Returns an object whose members are functions.
   *
   * @throws IllegalArgumentException if a member is itself an object
   */
  public static Binding group(Map<String, Binding> functions) {
    Map<String, Capability> members = new TreeMap<>();
    functions.forEach((name, binding) -> members.put(name, binding.capability));
    return new Binding(Capability.group(members));
  }

  /** Returns this with a description for its {@link Declarations}. */
  public Binding description(String description) {
    return new Binding(capability.describedAs(requireNonNull(description, "description")));
  }
}
