package dev.cloche.bindings.http.internal;

import java.util.LinkedHashMap;
import java.util.Map;

/** One request of a chain of redirects, with the guest's headers and no secret. */
@SuppressWarnings("ArrayRecordComponent") // Hops are never compared.
record Hop(String method, Url url, Map<String, String> headers, byte[] body) {
  /** The next request, changed as browsers change it. */
  Hop redirected(int status, Url target) {
    boolean becomesGet =
        status == 303 ? !method.equals("HEAD") : status < 303 && method.equals("POST");
    Map<String, String> kept = new LinkedHashMap<>(headers);
    if (becomesGet) {
      kept.keySet().removeIf(name -> name.startsWith("content-"));
    }
    if (!target.origin().equals(url.origin())) {
      kept.remove("authorization");
      kept.remove("cookie");
    }
    return becomesGet
        ? new Hop("GET", target, kept, new byte[0])
        : new Hop(method, target, kept, body);
  }
}
