package dev.cloche.javascript.internal.hot;

/** A value that costs next to nothing to produce, so that it can stand wherever it is needed. */
sealed interface Term {
  record Local(int index) implements Term {
    Term plus(int offset) {
      return new Sum(this, offset);
    }
  }

  record Int(int value) implements Term {}

  /** The 64 bits of a JavaScript value: a tag, and below it a payload. */
  record Bits(long bits) implements Term {
    static final Bits FALSE = tagged(1, 0);
    static final Bits TRUE = tagged(1, 1);
    static final Bits NULL = tagged(2, 0);
    static final Bits UNDEFINED = tagged(3, 0);
    static final Bits UNINITIALIZED = tagged(4, 0);

    static Bits ofInteger(int value) {
      return tagged(0, value);
    }

    static Bits ofCatchOffset(int offset) {
      return tagged(5, offset);
    }

    private static Bits tagged(long tag, int payload) {
      return new Bits(tag << Integer.SIZE | Integer.toUnsignedLong(payload));
    }
  }

  /** An address. */
  record Sum(Local base, int offset) implements Term {}
}
