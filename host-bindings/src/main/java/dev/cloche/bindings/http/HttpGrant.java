package dev.cloche.bindings.http;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.bindings.http.internal.Grant;
import java.util.List;

/**
 * What a guest may ask of one origin. Immutable: each method returns a changed copy, or throws an
 * {@link IllegalArgumentException} that names the cause. No message shows a secret.
 */
@CheckReturnValue
public final class HttpGrant {
  final Grant grant;

  private HttpGrant(Grant grant) {
    this.grant = grant;
  }

  /** Grants GET and HEAD on all of an origin, such as {@code https://api.example.com}. */
  public static HttpGrant of(String origin) {
    return new HttpGrant(Grant.of(origin));
  }

  /** Grants these methods and no others. CONNECT, TRACE and TRACK cannot be granted. */
  public HttpGrant methods(String... methods) {
    return new HttpGrant(grant.withMethods(List.of(methods)));
  }

  /**
   * Grants only the paths at or under these. Whole segments are compared, so {@code /v1} grants
   * {@code /v1/users} but not {@code /v10}.
   */
  public HttpGrant pathPrefixes(String... prefixes) {
    return new HttpGrant(grant.withPrefixes(List.of(prefixes)));
  }

  /**
   * Adds a header to each request under this grant, in place of the guest's own of that name. The
   * value, which is printable ASCII, is scrubbed from responses.
   */
  public HttpGrant secretHeader(String name, String value) {
    return new HttpGrant(grant.withSecret(name, value));
  }

  /** Lets the origin be at a private, loopback or link-local address. By default it may not. */
  public HttpGrant allowPrivateAddresses() {
    return new HttpGrant(grant.withPrivateAddresses());
  }

  /** Returns the methods, the origin and the paths, and the names of the secret headers. */
  @Override
  public String toString() {
    return grant.toString();
  }
}
