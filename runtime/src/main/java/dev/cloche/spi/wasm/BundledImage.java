package dev.cloche.spi.wasm;

import dev.cloche.spi.support.Resources;
import org.jspecify.annotations.Nullable;

/** An image in a jar, loaded on first use. A failure to load is not remembered. */
public final class BundledImage {
  /** The resource beside an image that has its {@link #fingerprint}. */
  public static final String FINGERPRINT = "fingerprint.txt";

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

  /** Changes whenever the image does, or the compiler that made it. */
  public String fingerprint() {
    return Resources.text(
        neighbour, resource.substring(0, resource.lastIndexOf('/') + 1) + FINGERPRINT);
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
