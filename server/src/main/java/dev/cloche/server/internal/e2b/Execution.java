package dev.cloche.server.internal.e2b;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.Display;
import dev.cloche.Result;
import dev.cloche.server.internal.request.Json;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result, as the lines with which E2B's code interpreter ends a run. */
public record Execution(Result result, String language) {
  private static final Map<String, String> FIELDS_BY_TYPE =
      Map.of(
          "text/plain", "text",
          "text/html", "html",
          "text/markdown", "markdown",
          "text/latex", "latex",
          "image/svg+xml", "svg",
          "image/png", "png",
          "image/jpeg", "jpeg",
          "application/pdf", "pdf",
          "application/json", "json",
          "application/javascript", "javascript");

  /** Returns one line of the stream. */
  public static String line(String type, @Nullable Object... namesAndValues) {
    Map<String, @Nullable Object> members = Json.object(namesAndValues);
    members.put("type", type);
    return Json.of(members) + "\n";
  }

  public String lines() {
    var lines = new StringBuilder();
    Object value = result.isOk() ? result.value() : null;
    List<Display> outputs = result.outputs();
    // A notebook's Python displays its last expression, and returns how many outputs follow that.
    boolean isPython = language.equals("python");
    int main = isPython && value instanceof Integer after ? outputs.size() - 1 - after : -1;
    for (int i = 0; i < outputs.size(); i++) {
      lines.append(resultOf(outputs.get(i).forms(), i == main));
    }
    if (!isPython && value != null) {
      Map<String, Object> forms =
          new HashMap<>(
              Map.of("text/plain", value instanceof String text ? text : result.valueJson()));
      if (value instanceof Map || value instanceof List) {
        forms.put("application/json", value);
      }
      lines.append(resultOf(forms, true));
    }
    result
        .error()
        .ifPresent(
            error ->
                lines.append(
                    line(
                        "error",
                        "name",
                        error.name(),
                        "value",
                        error.message(),
                        "traceback",
                        requireNonNullElse(error.stack(), error.toString()))));
    return lines.append(line("end_of_execution")).toString();
  }

  private static String resultOf(Map<String, ? extends @Nullable Object> forms, boolean isMain) {
    Map<String, @Nullable Object> extra = new LinkedHashMap<>();
    Map<String, @Nullable Object> members =
        Json.object("type", "result", "is_main_result", isMain, "extra", extra);
    forms.forEach(
        (type, form) ->
            (FIELDS_BY_TYPE.containsKey(type) ? members : extra)
                .put(
                    FIELDS_BY_TYPE.getOrDefault(type, type),
                    form instanceof byte[] bytes
                        ? Base64.getEncoder().encodeToString(bytes)
                        : form));
    return Json.of(members) + "\n";
  }
}
