package dev.cloche.examples;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Pending;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.SessionStore;
import dev.cloche.bindings.SessionStores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Has a refund wait for a person, for days if need be. One run starts the program and prints its
 * session's id. A later run, in another JVM, gives the answer.
 */
public final class Approval {
  private static final String PROGRAM =
      """
      order = find_order(inputs)
      print("Asking about", order["cents"], "cents")
      "refunded" if approve(order=order) else "declined"
      """;

  private Approval() {}

  /** Takes the store's folder and, to answer, a session's id and "yes" or "no". */
  public static void main(String[] args) throws IOException {
    try (SessionStore store = SessionStores.inFolder(Path.of(args[0]));
        Sandbox sandbox = Sandbox.builder().sessionStore(store).build()) {
      System.out.println(
          args.length == 1 ? ask(sandbox) : answer(sandbox, args[1], args[2].equals("yes")));
    }
  }

  private static String ask(Sandbox sandbox) {
    Session session = sandbox.session("python").durable().open();
    Result result =
        session.run(
            Job.python(PROGRAM)
                .input(17)
                .bind(
                    "find_order",
                    Binding.function(Integer.class, id -> Map.of("id", id, "cents", 499)))
                .bind("approve", Binding.answeredByCaller()));
    return result.stdout() + session.id();
  }

  private static String answer(Sandbox sandbox, String id, boolean isApproved) {
    // Closing a durable session removes it from the store.
    try (Session session = sandbox.findSession("default", null, id).orElseThrow()) {
      Pending question = session.pending().get(0);
      return String.valueOf(session.resume(List.of(question.answer(isApproved))).value());
    }
  }
}
