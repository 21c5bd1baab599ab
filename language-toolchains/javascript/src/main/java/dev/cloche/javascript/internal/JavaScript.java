package dev.cloche.javascript.internal;

import dev.cloche.spi.Guest;
import dev.cloche.spi.Host;
import dev.cloche.spi.Language;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.util.List;

/** JavaScript, on QuickJS. */
public final class JavaScript implements Language {
  private static final BundledImage IMAGE =
      new BundledImage(JavaScript.class, "/dev/cloche/javascript/image/prelude.image");

  @Override
  public String name() {
    return "javascript";
  }

  @Override
  public List<String> aliases() {
    return List.of("js");
  }

  @Override
  public Image image() {
    return IMAGE.get();
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new JavaScriptGuest(instance, host);
  }
}
