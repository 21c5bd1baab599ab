package dev.cloche.spi.support;

/** Makes Cloche's threads. A test supplies one whose threads cannot start. */
@FunctionalInterface
public interface ThreadMaker {
  /** Daemons that inherit no thread-local value. */
  ThreadMaker DAEMONS =
      (name, stackBytes, work) -> {
        var thread = new Thread(null, work, name, stackBytes, false);
        thread.setDaemon(true);
        return thread;
      };

  /** Returns a thread that has not started. A stack of 0 bytes is the JVM's default. */
  Thread make(String name, long stackBytes, Runnable work);
}
