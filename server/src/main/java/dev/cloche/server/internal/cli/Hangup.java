package dev.cloche.server.internal.cli;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** SIGHUP, which the JDK offers only through a class that the compiler warns against naming. */
final class Hangup {
  private Hangup() {}

  /** Has each one run an action, on a system that has them. */
  static void onEach(Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("HUP"),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run.bindTo(action), 0, signal)));
    } catch (ReflectiveOperationException e) {
      System.getLogger("dev.cloche").log(System.Logger.Level.DEBUG, "This system has no SIGHUP", e);
    }
  }
}
