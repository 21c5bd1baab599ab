/** Ready-made capabilities. It is open so that the runtime can call their functions. */
@SuppressWarnings("requires-automatic") // Their makers have fixed these names.
@org.jspecify.annotations.NullMarked
open module dev.cloche.bindings {
  requires transitive dev.cloche.runtime;
  requires transitive java.sql;
  requires org.apache.httpcomponents.client5.httpclient5;
  requires org.apache.httpcomponents.core5.httpcore5;
  requires org.mybatis.migrations;
  // Automatic modules cannot say what they need.
  requires org.slf4j;
  requires java.security.jgss;
  requires jdk.net;

  exports dev.cloche.bindings;
  exports dev.cloche.bindings.http;
}
