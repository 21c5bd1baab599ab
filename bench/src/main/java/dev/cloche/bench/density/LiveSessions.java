package dev.cloche.bench.density;

import static dev.cloche.bench.Measures.expect;
import static dev.cloche.bench.Measures.liveHeapBytes;
import static java.util.Objects.requireNonNull;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.bench.Measures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many sessions at once, each with a small state of its own. */
final class LiveSessions {
  private static final String JAVASCRIPT =
      "const state = { id: input, notes: ['user-' + input] }; function next() { return ++state.id }";
  private static final String PYTHON =
      "state = {'id': inputs, 'notes': [f'user-{inputs}']}\ndef next():\n  state['id'] += 1\n  return state['id']";
  private static final Duration HOUR = Duration.ofHours(1);

  private static final Duration WARM_UP = Duration.ofSeconds(25);

  private LiveSessions() {}

  static void weigh(Sandbox sandbox) {
    List<Session> javaScript = weigh(sandbox, Job.javascript(JAVASCRIPT), 100_000);
    List<Session> python = weigh(sandbox, Job.python(PYTHON), 20_000);
    Stream.concat(javaScript.stream(), python.stream()).forEach(Session::close);
  }

  static void timeResuming(Sandbox sandbox) {
    for (Job setup : List.of(Job.javascript(JAVASCRIPT), Job.python(PYTHON))) {
      Job fresh = Job.of(setup.language(), "1 + 1");
      List<Session> sessions = new ArrayList<>();
      sessions.add(open(sandbox, setup, 0));
      Measures.sortedMillis(
          WARM_UP,
          () ->
              expect(
                  sessions.get(0).run(fresh).value(), requireNonNull(sandbox.run(fresh).value())));
      for (int count : new int[] {1, setup.language().equals("python") ? 20_000 : 100_000}) {
        while (sessions.size() < count) {
          sessions.add(open(sandbox, setup, sessions.size()));
        }
        var random = new Random(1);
        double freshMillis = medianMillis(() -> expect(sandbox.run(fresh).value(), 2));
        double resumedMillis =
            medianMillis(() -> expect(sessions.get(random.nextInt(count)).run(fresh).value(), 2));
        System.out.printf(
            Locale.ROOT,
            "%s with %,d sessions: fresh call %.3f ms, resumed %.3f ms (%.1fx)%n",
            setup.language(),
            count,
            freshMillis,
            resumedMillis,
            resumedMillis / freshMillis);
      }
      sessions.forEach(Session::close);
    }
  }

  private static double medianMillis(Runnable call) {
    return Measures.percentile(Measures.sortedMillis(Duration.ofSeconds(3), call), 50);
  }

  private static List<Session> weigh(Sandbox sandbox, Job setup, int count) {
    open(sandbox, setup, 0).close();
    long before = liveHeapBytes();
    List<Session> sessions =
        IntStream.range(0, count).mapToObj(id -> open(sandbox, setup, id)).toList();
    for (int id = 0; id < count; id++) {
      expect(sessions.get(id).run("next()").value(), id + 1);
    }
    report(setup.language() + " sessions", count, before);
    return sessions;
  }

  private static Session open(Sandbox sandbox, Job setup, int id) {
    Session session = sandbox.session(setup.language()).idleTimeout(HOUR).maxLifetime(HOUR).open();
    expect(session.run(setup.input(id)).status(), Status.OK);
    return session;
  }

  private static void report(String what, int count, long heapBefore) {
    System.out.printf(
        Locale.ROOT,
        "%,d %s: %.1f KiB each%n",
        count,
        what,
        (liveHeapBytes() - heapBefore) / 1024.0 / count);
  }
}
