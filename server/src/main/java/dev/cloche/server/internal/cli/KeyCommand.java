package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Digests;
import java.security.SecureRandom;
import java.util.Base64;
import picocli.CommandLine.Command;

/** {@code cloche key}. Keys are long and random, so a plain hash is enough to store them by. */
@Command(
    name = "key",
    description = "Prints a new API key, and the hash of it that goes in the configuration.")
record KeyCommand(Terminal terminal) implements Runnable {
  @Override
  public void run() {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    String key = "cloche_" + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    terminal.out().println("key:  " + key);
    terminal.out().println("hash: sha256:" + Digests.sha256(key.getBytes(UTF_8)));
  }
}
