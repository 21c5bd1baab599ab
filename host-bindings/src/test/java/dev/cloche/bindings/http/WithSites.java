package dev.cloche.bindings.http;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Two servers, and a resolver for which every name is on loopback. */
abstract class WithSites {
  static Sandbox sandbox;

  final Site site = new Site();
  final Site other = new Site();

  private final List<Fetch> built = new ArrayList<>();

  @BeforeAll
  static void openSandbox() {
    sandbox = Sandbox.create();
  }

  @AfterAll
  static void closeSandbox() {
    sandbox.close();
  }

  @AfterEach
  void closeSites() {
    built.forEach(Fetch::close);
    site.close();
    other.close();
  }

  static Fetch.Builder allowing(HttpGrant... grants) {
    Fetch.Builder builder =
        Fetch.builder().resolver(host -> new InetAddress[] {InetAddress.getLoopbackAddress()});
    List.of(grants).forEach(builder::allow);
    return builder;
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var stream = new GZIPOutputStream(packed)) {
      stream.write(bytes);
    }
    return packed.toByteArray();
  }

  Binding bindingOf(Fetch.Builder builder) {
    Fetch fetch = builder.build();
    built.add(fetch);
    return fetch.binding();
  }

  /** In the program, {@code get} gives a response's text, or the error. */
  Job job(String code) {
    return Job.javascript(
        """
        const site = '%s', other = '%s';
        const get = (url, init) => fetch(url, init).then((r) => r.text(), String);
        %s"""
            .formatted(site.origin(), other.origin(), code));
  }

  String run(Binding fetch, String code) {
    return sandbox.run(job(code).bind("fetch", fetch)).value(String.class);
  }

  String run(Fetch.Builder builder, String code) {
    return run(bindingOf(builder), code);
  }
}
