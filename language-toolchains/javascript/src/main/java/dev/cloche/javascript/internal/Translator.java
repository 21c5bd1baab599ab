package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.hot.HotFunctions;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Tool;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;

/** Runs translator/main.js. Source is untrusted, so it is parsed in an isolate too. */
enum Translator implements Tool {
  INSTANCE;

  private static final BundledImage IMAGE =
      new BundledImage(Translator.class, "/dev/cloche/javascript/image/translator.image");

  private static final HotFunctions HOT = new HotFunctions();

  @Override
  public Image image() {
    return IMAGE.get();
  }

  @Override
  public String run(Instance instance, Host host, String request) {
    QuickJs js =
        new QuickJsImports(
                instance, host, QuickJsBuild.BUNDLED, new CompiledCode(instance, host, HOT))
            .js();
    try {
      return js.toText(js.call(Entry.TRANSLATE, js.newString(request)));
    } catch (QuickJs.PendingException e) {
      // Its caller would take this for an exception in its own isolate.
      throw new Trap("its source cannot be translated: " + js.takeException());
    }
  }
}
