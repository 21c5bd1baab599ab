package dev.cloche.bindings.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import org.junit.jupiter.api.Test;

class JavaScriptFetchTest extends WithSites {
  @Test
  void aResponseTellsWhereItCameFrom() {
    site.redirect("/old", 303, "/new?a=1");
    String code =
        """
        const r = await fetch(new URL('/old', site), {method: 'post', body: 'x'});
        const {byteLength} = await r.clone().arrayBuffer();
        [r.ok, r.status, r.statusText, r.redirected, r.url, byteLength, await r.text()].join()""";
    assertThat(run(allowing(site.grant().methods("GET", "POST")), code))
        .isEqualTo("true,200,OK,true,%s/new?a=1,12,GET /new?a=1", site.origin());
  }

  @Test
  void aRequestKeepsItsBodyThroughARedirectThatAsksForThat() {
    site.redirect("/old", 308, "new");
    String code =
        "get(new Request(site + '/old', {method: 'POST', body: new URLSearchParams({a: 'b c'})}))";
    assertThat(run(allowing(site.grant().methods("POST")), code)).isEqualTo("POST /new a=b+c");
    assertThat(site.requests.get(1).getFirst("Content-Type")).contains("x-www-form-urlencoded");
  }

  @Test
  void aProgramMayTakeARedirectAsItIs() {
    site.redirect("/old", 302, "/new");
    String code =
        """
        const r = await fetch(site + '/old', {redirect: 'manual'});
        r.headers.get('Location') + await get(site + '/old', {redirect: 'error'})""";
    assertThat(run(allowing(site.grant()), code)).startsWith("/newTypeError");
  }

  @Test
  void cookiesAreNotKept() {
    site.on(
        "/login",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "session=1; Path=/");
          Site.answer(exchange, 204, new byte[0]);
        });
    run(allowing(site.grant()), "await get(site + '/login') + await get(site)");
    assertThat(site.requests.get(1)).doesNotContainKey("Cookie");
  }

  @Test
  void aBrokenConnectionIsAnErrorAndIsNotRetried() {
    site.on("/broken", exchange -> {});
    assertThat(run(allowing(site.grant()), "get(site + '/broken')")).contains("connection broke");
    assertThat(site.requests).hasSize(1);
  }

  @Test
  void theCallersHandlerMayAnswer() {
    Binding fetch =
        Fetch.handledBy(
            (request, context) ->
                FetchResponse.of(404, "application/json", "[\"" + request.headers() + "\"]"));
    String code =
        """
        const r = await fetch(site, {headers: new Headers([['A', '1'], ['a', '2']])});
        [r.ok, r.url === site, await r.json(), await r.text().catch((e) => e.name)].join()""";
    assertThat(run(fetch, code)).isEqualTo("false,true,{a=1, 2},TypeError");
  }
}
