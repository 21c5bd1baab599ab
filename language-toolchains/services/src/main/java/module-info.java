/** What the host works out for the interpreters. It has no stable API. */
@SuppressWarnings("requires-automatic") // Joda-Time names its module in its manifest.
@org.jspecify.annotations.NullMarked
module dev.cloche.services {
  requires transitive dev.cloche.runtime;
  requires org.joda.time;

  exports dev.cloche.services.spi;
}
