package dev.cloche.internal.job;

import dev.cloche.internal.value.Mapping;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a call takes from the application around it.
 *
 * @param loader the context class loader for the application's code, if one is known
 * @param context wraps the application's handlers, to run them as its caller's thread would have
 */
public record Application(
    Mapping mapping, @Nullable ClassLoader loader, UnaryOperator<Runnable> context) {
  /** What a job has until a sandbox takes it. */
  public static final Application UNKNOWN = new Application(Mapping.DEFAULT, null, work -> work);

  /** Returns the application as the current thread knows it. */
  public static Application here(Mapping mapping) {
    return new Application(mapping, Application.class.getClassLoader(), work -> work)
        .withCallersLoader();
  }

  /**
   * Takes the current thread's loader, unless that sees less than the one that is known. So it does
   * on a thread of the common pool in a Spring Boot jar.
   */
  public Application withCallersLoader() {
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    for (ClassLoader known = loader; known != null; known = known.getParent()) {
      if (known.equals(callers)) {
        return this;
      }
    }
    return callers == null ? this : new Application(mapping, callers, context);
  }

  public Application inContext(UnaryOperator<Runnable> outer) {
    return new Application(mapping, loader, work -> outer.apply(context.apply(work)));
  }

  /** Gives one of the sandbox's threads the loader, until its next work sets another. */
  public void adoptThread() {
    if (loader != null) {
      Thread.currentThread().setContextClassLoader(loader);
    }
  }
}
