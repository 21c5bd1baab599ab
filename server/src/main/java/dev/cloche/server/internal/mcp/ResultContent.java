package dev.cloche.server.internal.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.cloche.Display;
import dev.cloche.GuestError;
import dev.cloche.Result;
import dev.cloche.server.internal.request.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result as a model reads it: JSON without what is empty or long, and its images as images. */
record ResultContent(Result result, @Nullable String session) {
  private static final int MAX_TEXT_FILE_BYTES = 16 * 1024;
  private static final int MAX_IMAGE_CHARS = 5 << 20;
  private static final int MAX_FILES = 20;
  private static final int SIGNATURE_BYTES = 12;

  /** A model's API refuses a whole message for an image that is not what it claims to be. */
  private static final Map<String, String> IMAGE_SIGNATURES =
      Map.of(
          "image/png",
          "\\x89PNG\\r\\n\\x1a\\n.*",
          "image/jpeg",
          "\\xff\\xd8\\xff.*",
          "image/gif",
          "GIF8[79]a.*",
          "image/webp",
          "RIFF.{4}WEBP");

  McpSchema.CallToolResult toolResult() {
    List<McpSchema.ImageContent> images = new ArrayList<>();
    List<String> outputs =
        result.outputs().stream().map(output -> describe(output, images)).toList();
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
            "outputs",
            outputs.isEmpty() ? null : outputs,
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
      String path, byte @Nullable [] bytes, List<McpSchema.ImageContent> images) {
    if (bytes == null) {
      return null;
    }
    Optional<String> type =
        path.matches("(?is).*\\.(png|jpe?g|gif|webp)") ? imageTypeOf(bytes) : Optional.empty();
    type.ifPresent(known -> attach(bytes, known, images));
    String text =
        type.isEmpty() && bytes.length <= MAX_TEXT_FILE_BYTES ? new String(bytes, UTF_8) : "\uFFFD";
    return text.contains("\uFFFD") ? Map.of("sizeBytes", bytes.length) : text;
  }

  /** Returns its text, which a model reads more easily than HTML. */
  private static String describe(Display output, List<McpSchema.ImageContent> images) {
    Map<String, @Nullable Object> forms = output.forms();
    forms.values().stream()
        .filter(byte[].class::isInstance)
        .map(byte[].class::cast)
        .filter(bytes -> imageTypeOf(bytes).isPresent())
        .findFirst()
        .ifPresent(bytes -> attach(bytes, imageTypeOf(bytes).orElseThrow(), images));
    String text =
        Stream.of("text/markdown", "text/plain")
            .map(forms::get)
            .filter(String.class::isInstance)
            .map(String.class::cast)
            .findFirst()
            .orElse(forms.keySet().toString());
    return text.length() <= MAX_TEXT_FILE_BYTES
        ? text
        : text.substring(0, text.offsetByCodePoints(MAX_TEXT_FILE_BYTES + 1, -1)) + "…";
  }

  /** A chart that was saved and left open is both a file and an output, and is sent once. */
  private static void attach(byte[] bytes, String type, List<McpSchema.ImageContent> images) {
    long room = MAX_IMAGE_CHARS - images.stream().mapToLong(image -> image.data().length()).sum();
    if (bytes.length <= room / 4 * 3 && images.size() < MAX_FILES) {
      var image =
          McpSchema.ImageContent.builder(Base64.getEncoder().encodeToString(bytes), type).build();
      if (!images.contains(image)) {
        images.add(image);
      }
    }
  }

  private static Optional<String> imageTypeOf(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, SIGNATURE_BYTES), ISO_8859_1);
    return IMAGE_SIGNATURES.entrySet().stream()
        .filter(signature -> start.matches("(?s)" + signature.getValue()))
        .map(Map.Entry::getKey)
        .findAny();
  }
}
