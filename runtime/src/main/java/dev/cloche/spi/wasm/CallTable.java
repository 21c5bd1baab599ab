package dev.cloche.spi.wasm;

import java.util.Arrays;

/** A module's generated code, with the type of each function that has a reference. */
final class CallTable {
  final Code code;
  final Layout layout;

  private final char[] signatureByReference;

  /** Interned, as the constants in generated code are, so that equal ones compare at once. */
  private final String[] keys;

  CallTable(Code code, Layout layout) {
    this.code = code;
    this.layout = layout;
    keys = layout.signatures().stream().map(type -> type.key().intern()).toArray(String[]::new);
    int[] first = layout.firstReferences();
    signatureByReference = new char[first[keys.length]];
    for (int signature = 0; signature < keys.length; signature++) {
      Arrays.fill(signatureByReference, first[signature], first[signature + 1], (char) signature);
    }
  }

  /** Which of the module's signatures one of its functions has. */
  int signatureOf(int reference) {
    int local = SideModule.localPart(reference);
    if (local == 0 || local >= signatureByReference.length) {
      throw TableOps.badCallee(reference);
    }
    return signatureByReference[local];
  }

  boolean isKeyOf(int signature, String key) {
    return keys[signature].equals(key);
  }
}
