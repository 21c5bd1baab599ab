package dev.cloche.spi.wasm;

import org.jspecify.annotations.Nullable;

/** An image in a jar, loaded on first use. A failure to load is not remembered. */
public final class BundledImage {
  private final Class<?> neighbour;
  private final String resource;
  private volatile @Nullable Image image;

  /** Names a resource, and a class of the jar that holds it. */
  public BundledImage(Class<?> neighbour, String resource) {
    this.neighbour = neighbour;
    this.resource = resource;
  }

  /** Returns the image, which is always the same one. */
  public Image get() {
    Image loaded = image;
    return loaded != null ? loaded : load();
  }

  private synchronized Image load() {
    Image loaded = image;
    if (loaded == null) {
      loaded = ImageFile.load(neighbour, resource);
      image = loaded;
    }
    return loaded;
  }
}
