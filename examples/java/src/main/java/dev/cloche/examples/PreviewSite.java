package dev.cloche.examples;

import dev.cloche.BackgroundProcess;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

/** Checks a project out into a workspace, as a coding agent would before it shows its work. */
public final class PreviewSite {
  private static final int PORT = 3000;

  private PreviewSite() {}

  /** Clones a repository from this machine, installs, runs its tests, and returns its preview. */
  public static URI serve(Workspace workspace, Path repository)
      throws IOException, InterruptedException {
    // A bundle is a whole repository in one file, so the workspace needs no network for it.
    Process git =
        new ProcessBuilder(
                "git", "-C", repository.toString(), "bundle", "create", "--quiet", "-", "--all")
            .start();
    workspace.writeFrom("/tmp/site.bundle", git.getInputStream());
    if (git.waitFor() != 0) {
      throw new IOException(repository + " is not a git repository");
    }
    check(workspace.run("git clone --quiet /tmp/site.bundle site"));

    Workspace site = workspace.in("site");
    check(site.run("npm install --no-audit && npm test"));

    BackgroundProcess server = site.start(Job.shell("npm start").env("PORT", String.valueOf(PORT)));
    if (!site.awaitPort(PORT, Duration.ofSeconds(60))) {
      throw new IllegalStateException("The site did not start:\n" + server.stderr());
    }
    return site.expose(PORT);
  }

  private static void check(Result result) {
    if (!result.isOk()) {
      throw new IllegalStateException(result + "\n" + result.stdout() + result.stderr());
    }
  }
}
