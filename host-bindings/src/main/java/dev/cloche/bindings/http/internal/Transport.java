package dev.cloche.bindings.http.internal;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.RefusalException;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.spi.support.Charges;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.zip.GZIPInputStream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.entity.DeflateInputStream;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Sends single requests. It keeps nothing between them but open connections. */
final class Transport implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 1024;
  private static final TimeValue MAX_IDLE = TimeValue.ofSeconds(30);
  private static final Set<String> METHODS_WITH_BODY = Set.of("PATCH", "POST", "PUT");

  private final CloseableHttpClient client;
  private final int maxResponseBytes;

  /** Connects only to the addresses that the resolver returns, and looks up no name again. */
  Transport(Resolver resolver, Caps caps) {
    maxResponseBytes = caps.responseBytes();
    Timeout timeout = Timeout.of(caps.timeout());
    var connections =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setDnsResolver(new Lookup(resolver))
            .setConnectionFactory(unbound -> new QuietConnection())
            .setMaxConnTotal(MAX_CONNECTIONS)
            .setMaxConnPerRoute(MAX_CONNECTIONS)
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(timeout)
                    .setSocketTimeout(timeout)
                    // Nothing is retried, so a connection that the server closed must not be used.
                    .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
                    .build())
            .build();
    client =
        HttpClients.custom()
            .setConnectionManager(connections)
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setAuthenticationEnabled(false)
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .setUserAgent("Cloche")
            .evictIdleConnections(MAX_IDLE)
            .disableAuthCaching()
            .disableAutomaticRetries()
            .disableConnectionState()
            .disableContentCompression()
            .disableCookieManagement()
            .disableRedirectHandling()
            .build();
  }

  /** Returns the response, not yet scrubbed. The request is aborted when {@code end} completes. */
  FetchResponse send(Hop hop, Map<String, String> headers, CompletionStage<?> end, Charges charges)
      throws IOException {
    Url url = hop.url();
    var request = new HttpUriRequestBase(hop.method(), URI.create(url.path() + url.query()));
    headers.forEach(request::addHeader);
    if (hop.body().length > 0 || METHODS_WITH_BODY.contains(hop.method())) {
      request.setEntity(new ByteArrayEntity(hop.body(), null));
    }
    end.thenRun(request::cancel);
    var target = new HttpHost(url.scheme(), url.host().replaceAll("[\\[\\]]", ""), url.port());
    return client.execute(
        target,
        request,
        response -> {
          try {
            return read(response, url, charges);
          } catch (IOException | RuntimeException e) {
            // Closing the response would first read all the rest of it.
            request.cancel();
            throw e;
          }
        });
  }

  @Override
  public void close() {
    client.close(CloseMode.IMMEDIATE);
  }

  private FetchResponse read(ClassicHttpResponse response, Url url, Charges charges)
      throws IOException {
    Map<String, String> headers = new LinkedHashMap<>();
    for (Header header : response.getHeaders()) {
      HeaderRules.append(headers, header.getName(), requireNonNullElse(header.getValue(), ""));
    }
    HttpEntity entity = response.getEntity();
    String encoding = requireNonNullElse(headers.remove("content-encoding"), "");
    if (!encoding.isEmpty()) {
      // A compressed length tells how much of a guess matches an echoed secret.
      headers.remove("content-length");
    }
    byte[] body =
        entity == null
            ? new byte[0]
            : charges.read(decoded(entity.getContent(), encoding), maxResponseBytes + 1);
    if (body.length > maxResponseBytes) {
      throw RefusalException.partway(
          "The response is larger than " + maxResponseBytes + " bytes. Ask for less at a time.");
    }
    String reason = requireNonNullElse(response.getReasonPhrase(), "");
    return new FetchResponse(response.getCode(), reason, headers, body, url.toString(), false);
  }

  /** What cannot be decoded cannot be scrubbed, so it is not passed on. */
  private static InputStream decoded(InputStream content, String encoding) throws IOException {
    var stream = new PushbackInputStream(content);
    int first = stream.read();
    if (first < 0) {
      return InputStream.nullInputStream();
    }
    stream.unread(first);
    return switch (encoding.toLowerCase(Locale.ROOT)) {
      case "", "identity" -> stream;
      case "gzip", "x-gzip" -> new GZIPInputStream(new NeverIdle(stream));
      case "deflate" -> new DeflateInputStream(stream);
      default ->
          throw RefusalException.partway(
              "The response has an encoding other than gzip or deflate.");
    };
  }

  /** JDK 17 looks for a further member of a gzip stream only if some of it has arrived already. */
  private static final class NeverIdle extends FilterInputStream {
    NeverIdle(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  private record Lookup(Resolver resolver) implements DnsResolver {
    @Override
    public InetAddress[] resolve(String host) throws UnknownHostException {
      return resolver.addressesOf(host);
    }

    @Override
    public String resolveCanonicalHostname(String host) {
      return host;
    }
  }
}
