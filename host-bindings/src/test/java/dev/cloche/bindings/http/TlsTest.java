package dev.cloche.bindings.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest extends WithSites {
  private static final String PASSWORD = "for-tests";

  @Test
  void aCertificateMustBeTrustedAndNameTheHost(@TempDir Path folder) throws Exception {
    Path store = selfSigned(folder.resolve("site.p12"));
    HttpsServer server = serverWith(store);
    String named = "https://site.test:" + server.getAddress().getPort();
    String misnamed = named.replace("site", "other");
    Fetch.Builder fetch =
        allowing(
            HttpGrant.of(named).allowPrivateAddresses(),
            HttpGrant.of(misnamed).allowPrivateAddresses());
    Properties before = (Properties) System.getProperties().clone();
    try {
      assertThat(run(fetch, "get('" + named + "')")).contains("certificate");
      System.setProperty("javax.net.ssl.trustStore", store.toString());
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
      assertThat(run(fetch, "const url = '" + named + "'; await get(url) + await get(url)"))
          .isEqualTo("hihi");
      assertThat(run(fetch, "get('" + misnamed + "')")).contains("certificate");
    } finally {
      System.setProperties(before);
      server.stop(0);
    }
  }

  private static Path selfSigned(Path store) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of(
            "-genkeypair", "-keyalg", "EC", "-dname", "CN=site.test", "-ext", "SAN=dns:site.test"));
    command.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return store;
  }

  private static HttpsServer serverWith(Path store) throws Exception {
    char[] password = PASSWORD.toCharArray();
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(
            SSLContexts.custom().loadKeyMaterial(store, password, password).build()));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Site.answer(exchange, 200, "hi".getBytes(UTF_8));
          }
        });
    server.start();
    return server;
  }
}
