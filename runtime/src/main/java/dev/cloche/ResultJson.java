package dev.cloche;

import dev.cloche.internal.call.Report;
import dev.cloche.internal.value.ValueReader;
import dev.cloche.internal.value.ValueWriter;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON forms of a result and of its audit record. */
final class ResultJson {
  private ResultJson() {}

  /** Returns one object, with every field present. */
  static JsonPieces of(Report report) {
    Outcome outcome = report.outcome();
    boolean isSuspended = outcome.status() == Status.SUSPENDED;
    var json = new JsonPieces();
    json.raw("{\"id\":").value(report.id());
    json.raw(",\"status\":").value(outcome.status().toString());
    json.raw(",\"tier\":").value(report.tier().toString());
    json.raw(",\"value\":").raw((isSuspended ? Value.NULL : outcome.value())::json);
    json.raw(",\"stdout\":").string(report.stdout());
    json.raw(",\"stderr\":").string(report.stderr());
    json.raw(",\"outputs\":[");
    for (int i = 0; i < report.outputs().size(); i++) {
      json.raw(i == 0 ? "" : ",").raw(report.outputs().get(i)::json);
    }
    json.raw("],\"exitCode\":").value(outcome.exitCode());
    json.raw(",\"error\":").value(outcome.error() == null ? null : of(outcome.error()));
    json.raw(",\"files\":{");
    String separator = "";
    for (var file : report.files().entrySet()) {
      json.raw(separator).value(file.getKey()).raw(":").bytes(file.getValue());
      separator = ",";
    }
    json.raw("},\"calls\":").value(report.calls().stream().map(ResultJson::of).toList());
    json.raw(",\"pending\":").raw(() -> isSuspended ? outcome.value().json() : "[]");
    return json.raw(",\"usage\":").value(of(report.usage())).raw("}");
  }

  /** Returns one object, on one line, with every field present. */
  static String of(AuditRecord record) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("version", 1);
    fields.put("id", record.id());
    fields.put("time", record.time().toString());
    fields.put("tenant", record.tenant());
    fields.put("user", record.user().orElse(null));
    fields.put("parentId", record.parentId().orElse(null));
    fields.put("action", record.action().orElse(null));
    fields.put("language", record.language());
    fields.put("function", record.function().orElse(null));
    fields.put("code", record.code());
    fields.put("codeBytes", record.codeBytes());
    fields.put("codeSha256", record.codeSha256());
    fields.put("tier", record.tier().map(Tier::toString).orElse(null));
    fields.put("grants", record.grants());
    fields.put(
        "status",
        record
            .status()
            .map(Status::toString)
            .orElse(record.isUnfinished() ? "started" : "refused"));
    fields.put("error", record.error().map(ResultJson::of).orElse(null));
    fields.put("calls", record.calls().stream().map(ResultJson::of).toList());
    fields.put("usage", record.usage().map(ResultJson::of).orElse(null));
    return ValueWriter.toJson(fields);
  }

  /** Returns one row of a batch. */
  static String ofRow(Outcome outcome) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    row.put("value", ValueReader.readForJson(outcome.value().text()));
    row.put("error", outcome.error() == null ? null : of(outcome.error()));
    return ValueWriter.toJson(row);
  }

  private static Map<String, Object> of(HostCall call) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", call.name());
    fields.put("durationMs", call.duration().toNanos() / 1e6);
    fields.put("outcome", call.outcome().toString());
    return fields;
  }

  private static Map<String, @Nullable Object> of(GuestError error) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", error.name());
    fields.put("message", error.message());
    fields.put("line", error.line());
    fields.put("stack", error.stack());
    fields.put("limit", error.limit() == null ? null : error.limit().toString());
    return fields;
  }

  private static Map<String, Object> of(Usage usage) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("wallMs", usage.wall().toNanos() / 1e6);
    fields.put("fuel", usage.fuel());
    fields.put("memoryBytes", usage.memoryBytes());
    fields.put("hostCalls", usage.hostCalls());
    return fields;
  }
}
