package dev.cloche.bench;

import dev.cloche.bench.runners.Contender;
import java.awt.Color;
import java.awt.Font;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import javax.imageio.ImageIO;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.LayeredBarRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;

/**
 * Draws the figures as four bar charts. Their axes are logarithmic, since the figures span a lot.
 */
record Chart(Map<Contender, Figures> figures) {
  private static final int WIDTH = 620;
  private static final int HEIGHT = 350;
  private static final Color CLOCHE = new Color(0x1F6F5C);
  private static final Color PEER = new Color(0xB4BAC2);
  private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

  void write(Path file) throws IOException {
    List<JFreeChart> panels =
        List.of(
            panel("Fresh call, ms (less is better)", (own, cloche) -> own.freshMillis()),
            panel("Memory an instance, KiB (less is better)", (own, cloche) -> own.kibEach()),
            panel(
                "Fresh calls a second, two threads (more is better)",
                (own, cloche) -> own.callsOnTwoThreads()),
            panel("Workloads, time over Cloche's (less is better)", Figures::timeOver));
    var image = new BufferedImage(2 * WIDTH, 2 * HEIGHT, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < panels.size(); i++) {
      panels
          .get(i)
          .draw(
              image.createGraphics(), new Rectangle(i % 2 * WIDTH, i / 2 * HEIGHT, WIDTH, HEIGHT));
    }
    ImageIO.write(image, "png", file.toFile());
  }

  private JFreeChart panel(String title, ToDoubleBiFunction<Figures, Figures> measure) {
    var logarithms = new DefaultCategoryDataset();
    double lowest = Double.MAX_VALUE;
    for (var entry : figures.entrySet()) {
      Contender contender = entry.getKey();
      double value =
          Math.log10(measure.applyAsDouble(entry.getValue(), figures.get(contender.baseline())));
      if (Double.isFinite(value)) {
        logarithms.addValue(
            value, contender == contender.baseline() ? "Cloche" : "Peer", contender.title);
        lowest = Math.min(lowest, value);
      }
    }
    var names = new CategoryAxis();
    names.setTickLabelFont(TEXT);
    var scale = new NumberAxis();
    scale.setVisible(false);
    scale.setAutoRangeIncludesZero(false);
    scale.setLowerMargin(0);
    scale.setUpperMargin(0.17);
    var plot = new CategoryPlot(logarithms, names, scale, bars(lowest - 0.4));
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeGridlinesVisible(false);
    plot.setOutlineVisible(false);
    var chart = new JFreeChart(title, TEXT.deriveFont(Font.BOLD, 15), plot, false);
    chart.addSubtitle(new TextTitle("logarithmic scale", TEXT.deriveFont(11f)));
    chart.setBackgroundPaint(Color.WHITE);
    return chart;
  }

  private static BarRenderer bars(double base) {
    var bars = new LayeredBarRenderer();
    bars.setBase(base);
    bars.setSeriesPaint(0, CLOCHE);
    bars.setSeriesPaint(1, PEER);
    bars.setSeriesBarWidth(0, 1);
    bars.setSeriesBarWidth(1, 1);
    bars.setDefaultItemLabelsVisible(true);
    bars.setDefaultItemLabelFont(TEXT);
    var atTheEnd = new ItemLabelPosition(ItemLabelAnchor.OUTSIDE3, TextAnchor.CENTER_LEFT);
    bars.setDefaultPositiveItemLabelPosition(atTheEnd);
    bars.setDefaultNegativeItemLabelPosition(atTheEnd);
    bars.setDefaultItemLabelGenerator(
        new StandardCategoryItemLabelGenerator() {
          @Override
          public String generateLabel(CategoryDataset data, int row, int column) {
            return Tables.number(Math.pow(10, data.getValue(row, column).doubleValue()));
          }
        });
    return bars;
  }
}
