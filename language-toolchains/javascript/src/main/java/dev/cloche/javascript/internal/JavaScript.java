package dev.cloche.javascript.internal;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.spi.Guest;
import dev.cloche.spi.Host;
import dev.cloche.spi.Language;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** JavaScript, on QuickJS. */
public final class JavaScript implements Language.Interpreted {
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
  public Interpreted withLibraries(List<Path> libraries, Function<Job, Result> runner) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String preloading(List<String> modules) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Interpreted> startingFrom(Image image) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new JavaScriptGuest(instance, host);
  }
}
