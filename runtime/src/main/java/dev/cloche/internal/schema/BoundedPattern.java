package dev.cloche.internal.schema;

import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;
import java.util.regex.Pattern;

/** A schema's regular expression, which pays for each character that it looks at. */
final class BoundedPattern implements RegularExpression {
  private final Pattern pattern;

  BoundedPattern(String ecmaScript) {
    pattern =
        Pattern.compile(
            RegularExpressions.replaceLongformCharacterProperties(
                RegularExpressions.replaceDollarAnchors(ecmaScript)));
  }

  @Override
  public boolean matches(String text) {
    return pattern.matcher(new PaidText(text, Allowance.current())).find();
  }

  private record PaidText(String text, Allowance allowance) implements CharSequence {
    @Override
    public char charAt(int index) {
      allowance.spend(1);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
