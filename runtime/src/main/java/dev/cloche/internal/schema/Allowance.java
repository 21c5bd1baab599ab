package dev.cloche.internal.schema;

import static java.util.Objects.requireNonNull;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import dev.cloche.spi.support.ValueException;
import java.math.BigDecimal;
import java.util.function.Function;

/** The work that one check may do. Alternatives, references and patterns can all multiply it. */
final class Allowance extends ExecutionContext {
  /** A unit is a pattern's look at one character. This many take about a second. */
  private static final long UNITS = 100_000_000;

  private static final int UNITS_PER_KEYWORD = 20;

  /** Alternatives gather their errors, and one is enough to fail. */
  private static final int MAX_ERRORS = 4;

  /** Arithmetic on longer numbers takes more than linear time. */
  private static final int MAX_NUMBER_BITS = 4096;

  /** The validator tells patterns nothing of the check that they are part of. */
  private static final ThreadLocal<Allowance> CURRENT = new ThreadLocal<>();

  private long unitsLeft = UNITS;

  private Allowance(Schema schema) {
    super(schema.createExecutionContext().getExecutionConfig());
  }

  static <T> T within(Schema schema, Function<Allowance, T> check) {
    var allowance = new Allowance(schema);
    CURRENT.set(allowance);
    try {
      return check.apply(allowance);
    } catch (StackOverflowError e) {
      throw tooComplex();
    } finally {
      CURRENT.remove();
    }
  }

  static Allowance current() {
    return requireNonNull(CURRENT.get());
  }

  static BigDecimal affordable(BigDecimal number) {
    if (number.unscaledValue().bitLength() > MAX_NUMBER_BITS) {
      throw tooComplex();
    }
    return number;
  }

  void spend(long units) {
    unitsLeft -= units;
    if (unitsLeft < 0) {
      throw tooComplex();
    }
  }

  @Override
  public void evaluationPathAddLast(String keyword) {
    spend(UNITS_PER_KEYWORD);
    super.evaluationPathAddLast(keyword);
  }

  @Override
  public void addError(Error error) {
    spend(UNITS_PER_KEYWORD);
    if (getErrors().size() < MAX_ERRORS) {
      super.addError(error);
    }
  }

  private static ValueException tooComplex() {
    return new ValueException("has an argument that is too complex to check");
  }
}
