package dev.cloche.containers.spi;

/** For what is of no more use, whether or not it closes well. */
public final class Quietly {
  private Quietly() {}

  public static void close(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Exception e) {
      System.getLogger("dev.cloche").log(System.Logger.Level.TRACE, "A close failed", e);
    }
  }
}
