package dev.cloche.containers.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The containers that only this JVM knows of. */
final class OwnCustody implements GuestContainer.Custody {
  private record Port(GuestContainer container, int number) {}

  private final Map<String, Port> portsByName = new HashMap<>();
  private final Map<GuestContainer, Map<Integer, String>> names = new HashMap<>();
  private @Nullable CertificateAuthority authority;

  synchronized Optional<PreviewServer.Target> find(String name) {
    return Optional.ofNullable(portsByName.get(name))
        .map(
            port ->
                new PreviewServer.Target(
                    port.container().tenant(), () -> port.container().visit(port.number())));
  }

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public synchronized CertificateAuthority authority() {
    if (authority == null) {
      authority = new CertificateAuthority();
    }
    return authority;
  }

  @Override
  public synchronized String expose(GuestContainer container, int port) {
    Map<Integer, String> own = names.computeIfAbsent(container, unused -> new HashMap<>());
    PreviewServer.checkRoom(own.keySet(), port);
    String name = own.computeIfAbsent(port, unused -> PreviewServer.newName());
    portsByName.put(name, new Port(container, port));
    return name;
  }

  @Override
  public synchronized void revoke(GuestContainer container, int port) {
    Map<Integer, String> own = names.get(container);
    if (own != null) {
      portsByName.remove(own.remove(port));
    }
  }

  @Override
  public synchronized void release(GuestContainer container) {
    Map<Integer, String> own = names.remove(container);
    if (own != null) {
      own.values().forEach(portsByName::remove);
    }
  }
}
