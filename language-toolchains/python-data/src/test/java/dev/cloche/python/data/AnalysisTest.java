package dev.cloche.python.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Display;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.Status;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundle through the Java API, under the default limits. */
class AnalysisTest {
  @AutoClose
  private static final Sandbox SANDBOX =
      Sandbox.builder().libraries(PythonData.libraries()).build();

  private static final String IMPORTS =
      "import numpy as np, pandas as pd, matplotlib.pyplot as plt\n";

  private static Result run(String code) {
    return SANDBOX.run(Job.python(IMPORTS + code));
  }

  private static String printed(String expression) {
    Result result = run("print(" + expression + ")");
    assertThat(result.error()).isEmpty();
    return result.stdout().strip();
  }

  private static BufferedImage pictureOf(Display output) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(output.bytes("image/png").orElseThrow()));
  }

  /** The right-hand sides are what the same versions print on 64-bit Linux. */
  @ParameterizedTest
  @CsvFileSource(resources = "/as-native.txt", delimiterString = " => ", quoteCharacter = '`')
  void theAnswerIsThatOfANativeProcess(String expression, String expected) {
    assertThat(printed(expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          np.linalg.inv(np.ones((2, 2)))                | LinAlgError
          np.linalg.solve(np.zeros((2, 2)), [1, 2])     | LinAlgError
          np.linalg.cholesky([[-1.0]])                  | LinAlgError
          np.arange(3)[np.array([2**32 + 1])]           | IndexError
          np.arange(3).take(np.array([2**32 + 1]))      | TypeError
          np.seterr(all='raise'); np.array([1]) // 0    | FloatingPointError
          """)
  void whatHasNoAnswerIsAnError(String code, String type) {
    assertThat(run(code).error().orElseThrow().toString()).contains(type);
  }

  @Test
  void aSavedFigureIsDrawnAgainOnlyIfItsPixelsAreRead() {
    Result result =
        run(
            """
            figure = plt.figure(figsize=(2, 1), dpi=50)
            dpis = []
            figure.canvas.mpl_connect("draw_event", lambda _: dpis.append(int(figure.dpi)))
            plt.savefig("first.png", dpi=200, transparent=True)
            plt.savefig("second.png", dpi=100, transparent=True)
            print(dpis)
            pixels = np.asarray(figure.canvas.buffer_rgba())
            print(dpis, pixels.shape, pixels[0, 0])""");

    assertThat(result.stdout())
        .isEqualTo("[200, 100]\n[200, 100, 50] (50, 100, 4) [255 255 255 255]\n");
  }

  @Test
  void chartsAndTablesComeInTheOrderInWhichTheyWereShown() throws IOException {
    Result result =
        run(
            """
            plt.figure(figsize=(2, 1)).gca().plot([1, 2])
            plt.show()
            display(pd.DataFrame({"a": ["<b>"]}))
            plt.figure(figsize=(3, 1)).gca().hist([1, 2])
            """);

    assertThat(result.value()).isNull();
    assertThat(result.outputs()).hasSize(3);
    assertThat(pictureOf(result.outputs().get(0)).getWidth()).isEqualTo(200);
    assertThat(result.outputs().get(1).text("text/html").orElseThrow()).contains("&lt;b&gt;");
    assertThat(pictureOf(result.outputs().get(2)).getWidth()).isEqualTo(300);
  }

  @Test
  void aTableCrossesAsRecords() {
    Result result = run("pd.DataFrame({'k': ['a', 'b'], 'n': [1.5, None]}).set_index('k')");

    assertThat(result.toJson()).contains("[{\"k\":\"a\",\"n\":1.5},{\"k\":\"b\",\"n\":null}]");
    assertThat(result.outputs()).hasSize(1);
  }

  @Test
  void aTableLosesNoLabelsInSilence() {
    assertThat(run("pd.DataFrame({'k': ['a', 'a']}).groupby('k').agg({'k': 'count'})").valueJson())
        .isEqualTo("[{\"k_index\":\"a\",\"k\":2}]");
    assertThat(run("pd.DataFrame([[1, 2]], columns=['a', 'a'])").error().orElseThrow().message())
        .contains("two columns with one name");
  }

  @Test
  void aChartOfGroupsIsOnePicture() {
    Result result = run("pd.DataFrame({'k': [1, 2], 'n': [3, 4]}).groupby('k').n.plot()");

    assertThat(result.value()).isNull();
    assertThat(result.outputs()).hasSize(1);
  }

  @Test
  void eachCallHasRandomNumbersOfItsOwnUnlessItIsSeeded() {
    Job draw = Job.python(IMPORTS + "[np.random.rand(), np.random.default_rng().random()]");

    assertThat((List<?>) SANDBOX.run(draw).value())
        .noneMatch(((List<?>) SANDBOX.run(draw).value())::contains);
    assertThat(SANDBOX.run(draw.seed(1)).value()).isEqualTo(SANDBOX.run(draw.seed(1)).value());
  }

  @Test
  void aSessionKeepsItsTableThroughAForkAndARollBack() {
    try (Session session = SANDBOX.session("python").open()) {
      session.run(IMPORTS + "table = pd.DataFrame({'n': [1, 2]})").value();
      try (Session fork = session.fork()) {
        assertThat(fork.run("table.n *= 10; table.n.sum()").value()).isEqualTo(30);
      }
      Job endless =
          Job.python("table.n += 1\nwhile True: np.sort(table.n)").timeout(Duration.ofSeconds(1));

      assertThat(session.run(endless).status()).isEqualTo(Status.LIMIT_EXCEEDED);
      assertThat(session.run("table.n.sum()").value()).isEqualTo(3);
    }
  }

  @Test
  void nativeCodeMeetsTheLimits() {
    Job product =
        Job.python(IMPORTS + "a = np.ones((1500, 1500)); a @ a")
            .limits(Limits.defaults().fuel(50_000_000));

    assertThat(SANDBOX.run(product).error().orElseThrow().limit()).isEqualTo(Limit.FUEL);
    assertThat(run("np.ones(10**8)").error().orElseThrow().limit()).isEqualTo(Limit.MEMORY);
  }

  @Test
  void aJobThatUsesNoLibraryNeedsNoMoreMemory() {
    Job small = Job.python("6 * 7").limits(Limits.defaults().memoryBytes(32 << 20));

    assertThat(SANDBOX.run(small).value()).isEqualTo(42);
  }
}
