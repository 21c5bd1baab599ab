package dev.cloche.compiler.spi;

/** What an import other than a function starts as. The instance owns it: nothing is shared. */
public sealed interface External {
  /** A global with these bits. */
  record Global(long bits) implements External {}

  /** An empty memory or table, with its sizes in pages or entries. */
  record Storage(int initial, int maximum) implements External {}

  /** A tag that no other import equals. */
  record Tag() implements External {}
}
