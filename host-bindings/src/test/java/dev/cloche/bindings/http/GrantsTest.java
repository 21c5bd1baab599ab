package dev.cloche.bindings.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrantsTest extends WithSites {
  @Test
  void nothingIsGrantedByDefault() {
    assertThat(sandbox.run(job("get(site)")).value(String.class)).contains("not granted fetch");
    assertThat(run(allowing(), "get(site)")).contains("No HTTP request is granted");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void anotherOriginOrMethodIsRefusedWithWhatIsGranted() {
    assertThat(run(allowing(site.grant()), "get(other)"))
        .isEqualTo(
            "Refusal: GET %s/ is not granted. Granted HTTP requests: GET, HEAD under %s/.",
            other.origin(), site.origin());
    assertThat(run(allowing(site.grant()), "get(site, {method: 'DELETE'})"))
        .contains("not granted");
    assertThat(site.requests).isEmpty();
    assertThat(other.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/v1, /v1",
    "/v1/a%2fb?q=é |#top, /v1/a%2Fb?q=%C3%A9%20%7C",
    "/x/../%761/./a, /v1/a",
    "//v1/100%, /v1/100%25"
  })
  void theNormalisedPathIsWhatIsCheckedAndSent(String path, String sent) {
    assertThat(run(allowing(site.grant().pathPrefixes("/v1/")), "get(site + '" + path + "')"))
        .isEqualTo("GET " + sent);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/v10",
        "/V1",
        "/v1%2Fa",
        "/v1/../a",
        "/v1/%2e%2E/a",
        "/v1/..%2fa",
        "/v1/%252e%252e/a",
        "/v1/..;x/a",
        "/v1/..%5ca",
        "/v1/a%2f..%2f..",
        "/?/v1"
      })
  void aPathOutsideThePrefixIsRefused(String path) {
    assertThat(run(allowing(site.grant().pathPrefixes("/v1")), "get(site + '" + path + "')"))
        .contains("is not granted");
    assertThat(site.requests).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"'/relative'", "site.replace('//', '//me@')", "site + '/a\\r\\nB: c'"})
  void aMalformedUrlIsRefused(String url) {
    assertThat(run(allowing(site.grant()), "get(" + url + ")")).contains("A URL must begin");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Host", "Transfer-Encoding", "Upgrade", "X_HTTP_Method_Override"})
  void headersThatRouteOrFrameARequestAreRefused(String name) {
    assertThat(run(allowing(site.grant()), "get(site, {headers: {'" + name + "': 'a'}})"))
        .contains("may not set the header");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void theHostChecksHeadersThatTheGuestLetThrough() {
    String code = "Headers.prototype.entries = () => [['a', 'b\\r\\nC: d']].values(); get(site)";
    assertThat(run(allowing(site.grant()), code)).contains("must be one line");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void aPrivateAddressIsRefusedEvenWithAConnectionToItOpen() {
    var fetch = allowing(site.grant().pathPrefixes("/open"), HttpGrant.of(site.origin()));
    assertThat(run(fetch, "await get(site + '/open') + await get(site)"))
        .startsWith("GET /open")
        .contains("site.test is at a private, loopback or link-local address");
    assertThat(site.requests).hasSize(1);
  }

  @Test
  void aLiteralAddressIsJudgedToo() {
    String origin = site.origin().replace("site.test", "127.0.0.1");
    assertThat(run(allowing(HttpGrant.of(origin)), "get('" + origin + "')")).contains("private");
    assertThat(site.requests).isEmpty();
  }

  @Test
  void eachRedirectIsCheckedAgain() {
    site.redirect("/v1/away", 302, other.origin() + "/a");
    site.redirect("/v1/up", 302, "../a");
    site.redirect("/v1/loop", 302, "loop");
    HttpGrant grant = site.grant().pathPrefixes("/v1");
    assertThat(run(allowing(grant), "get(site + '/v1/away')")).contains("The redirect to GET");
    assertThat(run(allowing(grant), "get(site + '/v1/up')")).contains("/a is not granted");
    assertThat(run(allowing(grant), "get(site + '/v1/loop')")).contains("more than 10 times");
    assertThat(run(allowing(grant, HttpGrant.of(other.origin())), "get(site + '/v1/away')"))
        .contains("private");
    assertThat(other.requests).isEmpty();
  }

  @Test
  void declarationsListTheGrants() {
    var fetch = bindingOf(allowing(site.grant().methods("post").secretHeader("X-Key", "hunter2")));
    assertThat(job("").bind("fetch", fetch).declarations().typescript())
        .contains("POST under " + site.origin() + "/ (the host adds x-key)")
        .doesNotContain("hunter2");
  }

  @Test
  void badValuesNameTheCauseAndNoSecret() {
    HttpGrant grant = site.grant();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HttpGrant.of("https://me:hunter2@site.test"))
        .withMessageContaining("credentials")
        .withMessageNotContaining("hunter2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> grant.secretHeader("X-Key", "hunter2\n"))
        .withMessageContaining("line break")
        .withMessageNotContaining("hunter2");
    assertThatIllegalArgumentException().isThrownBy(() -> HttpGrant.of("https://site.test/v1"));
    assertThatIllegalArgumentException().isThrownBy(() -> grant.methods("TRACE"));
    assertThatIllegalArgumentException().isThrownBy(() -> grant.pathPrefixes("v1"));
    assertThatIllegalArgumentException().isThrownBy(() -> grant.pathPrefixes("/v1/.."));
    assertThatIllegalArgumentException().isThrownBy(() -> Fetch.builder().maxRequests(0));
  }
}
