package dev.cloche;

import java.util.concurrent.CompletionStage;

/**
 * Follows each call from its caller's thread to its end: to trace it, to count it, or to give its
 * handlers the caller's thread-local context. Add one with {@link Sandbox.Builder#observe}.
 *
 * <pre>{@code
 * CallObserver carriesTheUser = job -> {
 *   String user = CURRENT_USER.get();
 *   return new CallObserver.Observation() {
 *     public Runnable inContext(Runnable work) { return () -> runAs(user, work); }
 *   };
 * };
 * }</pre>
 */
@FunctionalInterface
public interface CallObserver {
  /** Is called on the caller's thread, before the job is checked. It must be quick. */
  Observation start(Job job);

  /**
   * One call. It gets exactly one of {@link #ended} and {@link #refused}. What those two or {@link
   * #fellBack} throw is logged, and changes nothing.
   */
  interface Observation {
    /**
     * Wraps one of the call's interceptors or handlers, which is about to be handed to one of the
     * sandbox's threads. It is called on the thread that hands it over.
     */
    default Runnable inContext(Runnable work) {
      return work;
    }

    /** Wraps a host call, as an {@link Interceptor} outside all the others. */
    default CompletionStage<?> hostCall(Interceptor.Invocation invocation) {
      return invocation.proceed();
    }

    /** Is told that the isolate needed a container, and that the call goes on in one. */
    default void fellBack() {}

    /** Is told of the result, before the caller is. */
    default void ended(Result result) {}

    /** Is told of what the caller is about to be thrown. */
    default void refused(RuntimeException refusal) {}
  }
}
