/** NumPy, pandas, matplotlib, Pillow, openpyxl and SymPy, for Python. */
@org.jspecify.annotations.NullMarked
module dev.cloche.python.data {
  requires transitive dev.cloche.runtime;
  requires dev.cloche.python;

  exports dev.cloche.python.data;
}
