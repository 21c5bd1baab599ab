package dev.cloche.containers.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Shelf;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.container.Directory;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The workspaces on a {@link Shelf}. All that another JVM needs to serve one is in its {@link
 * Notes}.
 */
final class SharedCustody implements Directory {
  /** Builds on a box. */
  interface Furnisher {
    GuestContainer furnish(Box box, Container.Settings settings, GuestContainer.Custody custody);
  }

  private final Shelf shelf;
  private final Function<Container.Settings, Box.Spec> specs;
  private final Furnisher furnisher;
  private final Map<String, GuestContainer> attached = new ConcurrentHashMap<>();
  private volatile Consumer<Listing> attacher = listing -> {};

  SharedCustody(Shelf shelf, Function<Container.Settings, Box.Spec> specs, Furnisher furnisher) {
    this.shelf = shelf;
    this.specs = specs;
    this.furnisher = furnisher;
  }

  Optional<PreviewServer.Target> findPreview(String name) {
    return shelf.all().stream()
        .filter(entry -> entry.notes().containsValue(name))
        .map(Notes::new)
        .flatMap(
            notes ->
                notes.previews().entrySet().stream()
                    .filter(preview -> preview.getValue().equals(name))
                    .map(preview -> targetOf(notes.listing(), preview.getKey())))
        .findAny();
  }

  @Override
  public Container start(Listing listing, Container.Settings settings) {
    var entry = new Shelf.Entry(listing.id(), Notes.of(listing));
    Box box = shelf.start(entry, specs.apply(settings));
    try {
      return hold(new Notes(entry), box, settings);
    } catch (RuntimeException | Error e) {
      box.remove();
      throw e;
    }
  }

  @Override
  public Container attach(String id, Container.Settings settings) {
    return hold(notesOf(id), shelf.attach(id, specs.apply(settings).caps()), settings);
  }

  @Override
  public List<Listing> all() {
    return shelf.all().stream().map(entry -> new Notes(entry).listing()).toList();
  }

  @Override
  public Optional<Listing> find(String id) {
    return shelf.find(id).map(entry -> new Notes(entry).listing());
  }

  @Override
  public void touch(String id) {
    shelf.note(id, Notes.use());
  }

  @Override
  public void extend(String id, Duration idleTimeout, Duration maxLifetime) {
    shelf.note(id, Notes.lifetime(idleTimeout, maxLifetime));
  }

  @Override
  public boolean remove(String id) {
    return shelf.remove(id);
  }

  @Override
  public void onVisitor(Consumer<Listing> attach) {
    attacher = attach;
  }

  private Container hold(Notes notes, Box box, Container.Settings settings) {
    GuestContainer container = furnisher.furnish(box, settings, new One(notes));
    try {
      container.connect();
    } catch (RuntimeException | Error e) {
      container.leave();
      throw e;
    }
    attached.put(notes.entry().id(), container);
    return container;
  }

  private PreviewServer.Target targetOf(Listing listing, int port) {
    return new PreviewServer.Target(listing.tenant(), () -> visit(listing, port));
  }

  private RelayStream visit(Listing listing, int port) throws IOException {
    attacher.accept(listing);
    GuestContainer container = attached.get(listing.id());
    if (container == null) {
      throw new IOException("the workspace has ended");
    }
    return container.visit(port);
  }

  private Notes notesOf(String id) {
    return new Notes(
        shelf
            .find(id)
            .orElseThrow(
                () ->
                    new ContainerException(
                        ContainerException.Reason.UNAVAILABLE, "The container has ended.")));
  }

  private final class One implements GuestContainer.Custody {
    private final Notes first;
    private final String id;

    One(Notes first) {
      this.first = first;
      id = first.entry().id();
    }

    @Override
    public boolean isShared() {
      return true;
    }

    /** A process reads what it trusts once, so every JVM must sign as the first did. */
    @Override
    public CertificateAuthority authority() {
      return CertificateAuthority.parse(first.get(Notes.AUTHORITY));
    }

    @Override
    public String expose(GuestContainer container, int port) {
      Map<Integer, String> previews = notesOf(id).previews();
      PreviewServer.checkRoom(previews.keySet(), port);
      return previews.containsKey(port)
          ? previews.get(port)
          : shelf.noteUnlessThere(id, Notes.previewKey(port), PreviewServer.newName());
    }

    @Override
    public void revoke(GuestContainer container, int port) {
      shelf.note(id, Collections.singletonMap(Notes.previewKey(port), null));
    }

    @Override
    public void release(GuestContainer container) {
      attached.remove(id, container);
    }
  }
}
