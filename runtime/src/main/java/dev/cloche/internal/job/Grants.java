package dev.cloche.internal.job;

import dev.cloche.Interceptor;
import dev.cloche.internal.binding.Bindings;
import dev.cloche.internal.binding.Capability;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The host's functions that a job may call.
 *
 * @param interceptors what wraps each call, the outermost first
 * @param attributes what handlers and interceptors are told of the job
 */
public record Grants(
    Bindings bindings,
    List<Interceptor> interceptors,
    Map<String, Object> attributes,
    Application application) {
  static final Grants NONE = new Grants(Bindings.NONE, List.of(), Map.of(), Application.UNKNOWN);

  public Grants withBinding(String name, Capability capability) {
    return new Grants(bindings.with(name, capability), interceptors, attributes, application);
  }

  public Grants withInnermost(Interceptor inner) {
    return new Grants(
        bindings,
        Stream.concat(interceptors.stream(), Stream.of(inner)).toList(),
        attributes,
        application);
  }

  public Grants wrappedIn(List<Interceptor> outer) {
    return new Grants(
        bindings,
        Stream.concat(outer.stream(), interceptors.stream()).toList(),
        attributes,
        application);
  }

  public Grants withAttribute(String name, Object value) {
    var all = new HashMap<>(attributes);
    all.put(name, value);
    return new Grants(bindings, interceptors, Map.copyOf(all), application);
  }

  public Grants withoutBindings() {
    return new Grants(Bindings.NONE, interceptors, attributes, application);
  }

  public Grants within(Application around) {
    return new Grants(bindings, interceptors, attributes, around);
  }
}
