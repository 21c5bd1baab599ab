package dev.cloche.compiler.internal.load;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Numbers the functions that can be called other than directly. Those of one signature get
 * consecutive numbers, so the switch behind {@code call_indirect} is its type check too.
 */
public final class FunctionReferences {
  private final int[] references;
  private final int[] firstReferences;
  private final List<List<Integer>> functionsBySignature = new ArrayList<>();

  FunctionReferences(BitSet referenced, List<Integer> functionSignatures, int signatureCount) {
    references = new int[functionSignatures.size()];
    firstReferences = new int[signatureCount + 1];
    for (int signature = 0; signature < signatureCount; signature++) {
      functionsBySignature.add(new ArrayList<>());
    }
    referenced.stream()
        .forEach(function -> functionsOf(functionSignatures.get(function)).add(function));
    int next = 1;
    for (int signature = 0; signature < signatureCount; signature++) {
      firstReferences[signature] = next;
      for (int function : functionsOf(signature)) {
        references[function] = next++;
      }
    }
    firstReferences[signatureCount] = next;
  }

  /** The funcref value of a function. */
  public int of(int function) {
    return references[function];
  }

  /**
   * The lowest reference among a signature's functions. After the last signature, it is the end.
   */
  public int firstOf(int signature) {
    return firstReferences[signature];
  }

  /** A signature's referenced functions, in the order of their references. */
  public List<Integer> functionsOf(int signature) {
    return functionsBySignature.get(signature);
  }
}
