package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cloche.server.internal.config.Access;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Digests;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpFields;

/**
 * What E2B's clients show to one sandbox, in place of a key. It opens only that sandbox, and ends
 * with the key that got it. Its seal lets the {@link Gate} know the tenant without asking a store.
 */
record SandboxToken(String tenant, String secret, String seal) {
  static String issue(Tenant tenant, String keyHash, String secret) {
    String name = HexFormat.of().formatHex(tenant.name().getBytes(UTF_8));
    return String.join(
        ".", name, secret, sealOf(tenant.keyHashes().contains(keyHash) ? keyHash : "", secret));
  }

  static SandboxToken of(HttpFields headers) {
    String token =
        requireNonNullElse(
            headers.get("X-Access-Token"), String.valueOf(headers.get("E2B-Traffic-Access-Token")));
    String[] parts = token.split("\\.", -1);
    if (parts.length != 3 || !parts[0].matches("(?:[0-9a-f]{2}){1,1000}")) {
      throw refusal();
    }
    return new SandboxToken(
        new String(HexFormat.of().parseHex(parts[0]), UTF_8), parts[1], parts[2]);
  }

  Tenant tenantIn(Access access) {
    return access.tenants().stream()
        .filter(known -> known.name().equals(tenant))
        .filter(
            known ->
                Stream.concat(
                        known.keyHashes().stream(),
                        access.anonymous().filter(known::equals).map(open -> "").stream())
                    .anyMatch(
                        hash ->
                            MessageDigest.isEqual(
                                sealOf(hash, secret).getBytes(UTF_8), seal.getBytes(UTF_8))))
        .findAny()
        .orElseThrow(SandboxToken::refusal);
  }

  private static String sealOf(String keyHash, String secret) {
    return Digests.sha256((secret + " " + keyHash).getBytes(UTF_8));
  }

  private static Problem refusal() {
    return new Problem(
        401, "The request needs the sandbox's access token. Connect to the sandbox again.");
  }
}
