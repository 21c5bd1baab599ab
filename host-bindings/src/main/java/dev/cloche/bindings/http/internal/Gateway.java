package dev.cloche.bindings.http.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.cloche.CallContext;
import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.bindings.http.FetchRequest;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.spi.support.Charges;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLException;

/** Takes a guest's request through the grants and caps, and brings back a scrubbed response. */
public final class Gateway implements AutoCloseable {
  private static final int MAX_REDIRECTS = 10;
  private static final int MAX_SHOWN_CHARS = 300;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<String> HOP_BY_HOP =
      Set.of("connection", "keep-alive", "trailer", "transfer-encoding", "upgrade");

  private final List<Grant> grants;
  private final Caps caps;
  private final Scrubber scrubber;
  private final Map<String, Integer> requestsByCall = new ConcurrentHashMap<>();

  // Two pools, so that no grant reuses a connection that it could not have opened.
  private final Transport toPublicAddresses;
  private final Transport toAnyAddress;

  /** Opens no connection yet. */
  public Gateway(List<Grant> grants, Caps caps, Resolver resolver) {
    this.grants = grants;
    this.caps = caps;
    scrubber =
        new Scrubber(grants.stream().flatMap(grant -> grant.secrets().values().stream()).toList());
    toPublicAddresses = new Transport(new PublicResolver(resolver), caps);
    toAnyAddress = new Transport(resolver, caps);
  }

  /** Says what is granted, to a model. */
  public String description() {
    return grants.isEmpty()
        ? "No HTTP request is granted."
        : grants.stream()
            .map(Grant::toString)
            .collect(joining("; ", "Granted HTTP requests: ", "."));
  }

  /** Blocks until there is a response, or throws a {@link RefusalException}. */
  @SuppressWarnings("FutureReturnValueIgnored") // The timer returns the same future.
  public FetchResponse fetch(FetchRequest request, CallContext context) {
    checkSize(request);
    long timeoutMs = caps.timeout().toMillis();
    if (request.timeoutMs() != null) {
      timeoutMs = Math.min(timeoutMs, request.timeoutMs());
    }
    var end = new CompletableFuture<Boolean>();
    end.completeOnTimeout(true, timeoutMs, MILLISECONDS);
    context.cancellation().thenRun(() -> end.complete(true));
    try (var charges = new Charges(bytes -> reserve(context, bytes))) {
      return follow(request, context, end, charges);
    } catch (RefusalException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The client's messages quote what the server sent, so they are neither shown nor logged.
      boolean isLate = end.isDone() || e instanceof InterruptedIOException;
      throw RefusalException.partway(
          isLate ? "The request timed out after " + timeoutMs + " ms." : explain(e));
    } finally {
      end.complete(true);
    }
  }

  @Override
  public void close() {
    toPublicAddresses.close();
    toAnyAddress.close();
  }

  private static MemoryHold reserve(CallContext context, long bytes) {
    try {
      return context.reserveMemory(bytes);
    } catch (RefusalException noRoom) {
      throw RefusalException.partway(
          "The host has no memory to spare for the response. Try again, or ask for less.");
    }
  }

  private FetchResponse follow(
      FetchRequest request, CallContext context, CompletableFuture<?> end, Charges charges)
      throws IOException {
    var hop =
        new Hop(request.method(), Url.parse(request.url()), request.headers(), request.body());
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      Grant grant = grantFor(hop, redirects > 0);
      Map<String, String> headers = HeaderRules.outgoing(hop.headers(), grant);
      count(context);
      Transport transport = grant.allowsPrivateAddresses() ? toAnyAddress : toPublicAddresses;
      FetchResponse response = transport.send(hop, headers, end, charges);
      String location = response.headers().get("location");
      if (location == null
          || !REDIRECTS.contains(response.status())
          || request.redirect().equals("manual")) {
        return forGuest(response, hop, grant, redirects > 0);
      }
      // Following it would hand the secret to whoever is there.
      if (!scrubber.scrub(location).equals(location)) {
        throw RefusalException.partway("The server redirected to a URL that holds a secret.");
      }
      hop = hop.redirected(response.status(), hop.url().resolve(Url.fromHeader(location)));
    }
    throw RefusalException.partway(
        "The request was redirected more than " + MAX_REDIRECTS + " times.");
  }

  private Grant grantFor(Hop hop, boolean isRedirect) {
    for (Grant grant : grants) {
      if (grant.covers(hop.method(), hop.url())) {
        return grant;
      }
    }
    String asked = scrubber.scrub(hop.method() + " " + hop.url().origin() + hop.url().path());
    String reason =
        asked.substring(0, Math.min(asked.length(), MAX_SHOWN_CHARS))
            + " is not granted. "
            + description();
    throw isRedirect
        ? RefusalException.partway("The redirect to " + reason)
        : new RefusalException(reason);
  }

  private void checkSize(FetchRequest request) {
    long bytes = (long) request.url().length() + request.body().length;
    for (Map.Entry<String, String> header : request.headers().entrySet()) {
      bytes += header.getKey().length() + header.getValue().length();
    }
    if (bytes > caps.requestBytes()) {
      throw new RefusalException(
          "The request is larger than " + caps.requestBytes() + " bytes. Send less at a time.");
    }
  }

  private void count(CallContext context) {
    int requests = requestsByCall.merge(context.id(), 1, Integer::sum);
    if (requests == 1) {
      context.cancellation().thenRun(() -> requestsByCall.remove(context.id()));
    }
    if (requests > caps.requests()) {
      throw new RefusalException(
          "The program made more than "
              + caps.requests()
              + " HTTP requests. Ask for more in each.");
    }
  }

  private FetchResponse forGuest(FetchResponse response, Hop hop, Grant grant, boolean redirected) {
    boolean hasSecrets = !grant.secrets().isEmpty();
    if (hasSecrets && response.status() == 206) {
      throw RefusalException.partway(
          "A partial response cannot be checked for secrets. Ask for all of it.");
    }
    Map<String, String> headers = new LinkedHashMap<>();
    response
        .headers()
        .forEach(
            (name, value) -> {
              // A session that a secret opened is as good as the secret.
              if (!HOP_BY_HOP.contains(name) && !(hasSecrets && name.equals("set-cookie"))) {
                headers.put(scrubber.scrub(name), scrubber.scrub(value));
              }
            });
    byte[] body = scrubber.scrub(response.body());
    if (!hop.method().equals("HEAD")) {
      headers.replace("content-length", String.valueOf(body.length));
    }
    return new FetchResponse(
        response.status(),
        scrubber.scrub(response.statusText()),
        headers,
        body,
        scrubber.scrub(response.url()),
        redirected);
  }

  private static String explain(Exception failure) {
    if (failure instanceof UnknownHostException) {
      return "The request failed: the host's name was not found.";
    }
    if (failure instanceof ConnectException) {
      return "The request failed: the server could not be reached.";
    }
    if (failure instanceof SSLException) {
      return "The request failed: TLS broke down, or the server's certificate is not trusted.";
    }
    return "The request failed: the connection broke, or the response was malformed. The server may have acted on it.";
  }
}
