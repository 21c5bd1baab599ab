package dev.cloche.wasi.spi;

/** Why a system call failed, with WASI's numbers, which Emscripten uses too. */
public enum Errno {
  ACCES(2),
  BADF(8),
  BUSY(10),
  EXIST(20),
  ILSEQ(25),
  INVAL(28),
  IO(29),
  ISDIR(31),
  LOOP(32),
  MFILE(33),
  NAMETOOLONG(37),
  NODEV(43),
  NOENT(44),
  NOSYS(52),
  NOTDIR(54),
  NOTEMPTY(55),
  NOTSOCK(57),
  NOTSUP(58),
  NOTTY(59),
  OVERFLOW(61),
  PERM(63),
  RANGE(68),
  SPIPE(70),
  XDEV(75),
  NOTCAPABLE(76);

  private final int number;

  Errno(int number) {
    this.number = number;
  }

  /** The number that a guest sees. */
  public int number() {
    return number;
  }

  /** An exception that carries this. */
  public Failure failure() {
    return new Failure(this);
  }

  /** A failed system call, which a face turns into its guest's form. */
  public static final class Failure extends RuntimeException {
    private final Errno errno;

    private Failure(Errno errno) {
      super(errno.name(), null, false, false);
      this.errno = errno;
    }

    /** Why it failed. */
    public Errno errno() {
      return errno;
    }
  }
}
