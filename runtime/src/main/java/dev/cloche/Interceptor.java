package dev.cloche;

import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Wraps every host call, to allow, delay, refuse or trace it. It runs on a handler's thread. */
@FunctionalInterface
public interface Interceptor {
  /**
   * Returns the call's answer: usually {@code invocation.proceed()}, now or once a person has
   * approved. To refuse, throw a {@link RefusalException} or fail the stage with one.
   */
  CompletionStage<?> intercept(Invocation invocation);

  /** One host call, on its way to its handler. */
  interface Invocation {
    /** Returns the function's name, such as {@code orders.find}. */
    String name();

    /** Returns the arguments, checked and converted, as the handler will get them. */
    List<@Nullable Object> arguments();

    /** Returns the call that it is part of. */
    CallContext context();

    /**
     * Runs the next interceptor, or the handler, unless the call has ended. Any thread may call
     * this.
     */
    CompletionStage<@Nullable Object> proceed();
  }
}
