package dev.cloche.containers.internal.docker;

import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.DockerException;
import dev.cloche.ContainerException;
import java.io.Closeable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A callback that leaves its errors to whoever waits for it. */
class Quiet<T> extends ResultCallback.Adapter<T> {
  private volatile boolean hasStarted;
  private volatile @Nullable DockerException refusal;

  @Override
  public void onStart(Closeable stream) {
    hasStarted = true;
    super.onStart(stream);
  }

  @Override
  public void onError(Throwable failure) {
    if (!hasStarted) {
      refusal = new DockerException("a stream was not opened", 0, failure);
      // Ends any wait for its start.
      onStart(() -> {});
    }
    onComplete();
  }

  /** Throws if the engine has refused the request. */
  final void checkAccepted(Function<RuntimeException, ContainerException> explanation) {
    DockerException answer = refusal;
    if (answer != null) {
      throw explanation.apply(answer);
    }
  }
}
