package dev.cloche.bindings.http;

import static java.util.Objects.requireNonNull;

import dev.cloche.Binding;
import dev.cloche.CallContext;
import dev.cloche.bindings.http.internal.Caps;
import dev.cloche.bindings.http.internal.Gateway;
import dev.cloche.bindings.http.internal.Grant;
import dev.cloche.bindings.http.internal.Resolver;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Outbound HTTP, limited to a list of grants. Thread-safe: make one for each set of grants, and
 * give it to jobs with {@code job.bind("fetch", fetch.binding())}. Under that name it serves {@code
 * fetch} in JavaScript, and {@code fetch} and {@code urllib.request} in Python.
 */
public final class Fetch implements AutoCloseable {
  private final Gateway gateway;
  private final Binding binding;

  private Fetch(Gateway gateway) {
    this.gateway = gateway;
    binding = handledBy(gateway::fetch).description(gateway.description());
  }

  /** Returns a builder that grants nothing yet. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns a binding that answers every request with the caller's own handler, which may block, or
   * throw a {@link dev.cloche.RefusalException}. No grant, cap or scrubbing applies to it.
   */
  public static Binding handledBy(BiFunction<FetchRequest, CallContext, FetchResponse> handler) {
    return Binding.function(FetchRequest.class, requireNonNull(handler, "handler"));
  }

  /** Returns the binding, whose description lists what is granted. */
  public Binding binding() {
    return binding;
  }

  /**
   * Makes a request for a call, as the binding would. It is for handlers of one's own.
   *
   * @throws dev.cloche.RefusalException if it is not granted, or fails
   */
  public FetchResponse send(FetchRequest request, CallContext call) {
    return gateway.fetch(request, call);
  }

  /** Closes the connections. Requests in flight, and later ones, fail. */
  @Override
  public void close() {
    gateway.close();
  }

  /** Collects grants and caps. A bad value is an {@link IllegalArgumentException} at once. */
  public static final class Builder {
    private static final long MAX_BYTES = 1L << 30;
    private static final Duration MAX_TIMEOUT = Duration.ofDays(1);

    private final List<Grant> grants = new ArrayList<>();
    private long maxResponseBytes = 4 << 20;
    private long maxRequestBytes = 1 << 20;
    private int maxRequests = 100;
    private Duration timeout = Duration.ofSeconds(30);
    private Resolver resolver = InetAddress::getAllByName;

    private Builder() {}

    /** Adds a grant. A request is made under the first that covers it. */
    public Builder allow(HttpGrant grant) {
      grants.add(grant.grant);
      return this;
    }

    /**
     * Caps a response's body, once decompressed. The default is 4 MiB. In base64 it must also fit
     * the job's limit on values.
     */
    public Builder maxResponseBytes(long bytes) {
      maxResponseBytes = checkedSize("maxResponseBytes", bytes);
      return this;
    }

    /** Caps a request's URL, headers and body together. The default is 1 MiB. */
    public Builder maxRequestBytes(long bytes) {
      maxRequestBytes = checkedSize("maxRequestBytes", bytes);
      return this;
    }

    /** Caps the requests that one call sends, each redirect included. The default is 100. */
    public Builder maxRequests(int requests) {
      if (requests < 1) {
        throw new IllegalArgumentException("maxRequests must be positive, but is " + requests);
      }
      maxRequests = requests;
      return this;
    }

    /**
     * Caps the time of one fetch, with its redirects and its body. The default is 30 seconds. It
     * does not cut short a name lookup, which the system's resolver bounds.
     */
    public Builder timeout(Duration timeout) {
      if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(MAX_TIMEOUT) > 0) {
        throw new IllegalArgumentException("timeout must be from 1 ms to a day, but is " + timeout);
      }
      this.timeout = timeout;
      return this;
    }

    Builder resolver(Resolver resolver) {
      this.resolver = resolver;
      return this;
    }

    /** Returns the capability, which the caller closes. */
    public Fetch build() {
      var caps = new Caps(maxRequestBytes, (int) maxResponseBytes, maxRequests, timeout);
      return new Fetch(new Gateway(List.copyOf(grants), caps, resolver));
    }

    private static long checkedSize(String name, long bytes) {
      if (bytes < 1 || bytes > MAX_BYTES) {
        throw new IllegalArgumentException(name + " must be from 1 byte to 1 GiB, but is " + bytes);
      }
      return bytes;
    }
  }
}
