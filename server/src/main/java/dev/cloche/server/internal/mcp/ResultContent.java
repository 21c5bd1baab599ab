package dev.cloche.server.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.cloche.GuestError;
import dev.cloche.Result;
import dev.cloche.server.internal.request.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result as a model reads it: JSON without what is empty or long, and its images as images. */
record ResultContent(Result result, @Nullable String session) {
  private static final int MAX_TEXT_FILE_BYTES = 16 * 1024;
  private static final int MAX_IMAGE_BYTES = 4 << 20;
  private static final int MAX_FILES = 20;
  private static final Map<String, String> IMAGE_TYPES =
      Map.of(
          "png",
          "image/png",
          "jpg",
          "image/jpeg",
          "jpeg",
          "image/jpeg",
          "gif",
          "image/gif",
          "webp",
          "image/webp");

  McpSchema.CallToolResult toolResult() {
    List<McpSchema.Content> images = new ArrayList<>();
    Map<String, @Nullable Object> files = new LinkedHashMap<>();
    Map<String, byte @Nullable []> changed = result.files();
    changed.entrySet().stream()
        .limit(MAX_FILES)
        .forEach(
            file -> files.put(file.getKey(), describe(file.getKey(), file.getValue(), images)));
    var summary =
        Json.object(
            "status",
            result.status().toString(),
            "value",
            result.isOk() ? new RawValue(result.valueJson()) : null,
            "stdout",
            result.stdout(),
            "stderr",
            result.stderr(),
            "error",
            result.error().map(GuestError::toString).orElse(null),
            "stack",
            result.error().map(GuestError::stack).orElse(null),
            "files",
            files.isEmpty() ? null : files,
            "filesNotShown",
            changed.size() > MAX_FILES ? changed.size() - MAX_FILES : null,
            "calls",
            result.isOk() || result.calls().isEmpty()
                ? null
                : result.calls().stream().map(call -> call.name() + ": " + call.outcome()).toList(),
            "session",
            session);
    summary.values().removeIf(value -> value == null || "".equals(value));
    var content = McpSchema.CallToolResult.builder().addTextContent(Json.plain(summary));
    images.forEach(content::addContent);
    return content.isError(!result.isOk()).build();
  }

  private static @Nullable Object describe(
      String path, byte @Nullable [] bytes, List<McpSchema.Content> images) {
    if (bytes == null) {
      return null;
    }
    String type =
        IMAGE_TYPES.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    if (type != null && bytes.length <= MAX_IMAGE_BYTES) {
      images.add(
          McpSchema.ImageContent.builder(Base64.getEncoder().encodeToString(bytes), type).build());
    }
    String text =
        type == null && bytes.length <= MAX_TEXT_FILE_BYTES ? new String(bytes, UTF_8) : "\uFFFD";
    return text.contains("\uFFFD") ? Map.of("sizeBytes", bytes.length) : text;
  }
}
