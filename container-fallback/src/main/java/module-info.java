/** The container tier. It is open so that the runtime can read its scripts. */
@SuppressWarnings("requires-automatic") // Their makers have fixed these names.
@org.jspecify.annotations.NullMarked
open module dev.cloche.containers {
  requires transitive dev.cloche.runtime;
  requires com.github.dockerjava.api;
  requires com.github.dockerjava.core;
  requires com.github.dockerjava.transport;
  requires com.github.dockerjava.transport.zerodep;
  requires org.apache.commons.compress;
  requires org.apache.httpcomponents.core5.httpcore5;
  requires org.bouncycastle.pkix;
  requires org.bouncycastle.provider;
  // Automatic modules cannot say what they need.
  requires com.google.common;
  requires org.slf4j;
  requires java.security.jgss;
  requires jdk.net;

  exports dev.cloche.containers;
  // Unstable: for Cloche's other platforms.
  exports dev.cloche.containers.spi;
}
