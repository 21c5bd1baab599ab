package dev.cloche.server.internal.request;

import dev.cloche.Answer;
import dev.cloche.Binding;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.server.internal.config.Tenant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tools that a caller declares for a session's call, and its answers to them. */
public record ToolFields(Fields fields) {
  private static final int MAX_TOOLS = 500;

  /** Returns the job with the tools. None may hide one of the tenant's own bindings. */
  public Job addTo(Job job, Tenant tenant) {
    List<Fields> tools = fields.objects("tools");
    if (tools.size() > MAX_TOOLS) {
      throw fields.fault("tools", "may have " + MAX_TOOLS + " at most");
    }
    Set<String> names = new HashSet<>(tenant.bindings().keySet());
    names.add("fetch");
    Job equipped = job;
    for (Fields tool : tools) {
      String name = tool.allowOnly(List.of("name", "description", "schema")).requiredText("name");
      if (!names.add(name)) {
        throw tool.fault("name", "is another tool's, or a binding's");
      }
      try {
        equipped = equipped.bind(name, bindingOf(tool));
      } catch (InvalidJobException e) {
        throw tool.fault("name", "must have only letters, digits and _, and be no reserved word");
      }
    }
    return equipped;
  }

  /** The answers, which are required. */
  public List<Answer> answers() {
    if (fields.any("answers").isEmpty()) {
      throw fields.fault("answers", "is required");
    }
    return fields.objects("answers").stream()
        .map(answer -> answer.allowOnly(List.of("id", "value", "error")))
        .map(
            answer ->
                new Answer(
                    answer.requiredText("id"), answer.any("value").orElse(null), errorOf(answer)))
        .toList();
  }

  /** An error is its message, or an object that has one, as a result's has. */
  private static @Nullable String errorOf(Fields answer) {
    return answer.any("error").orElse(null) instanceof Map
        ? answer.object("error").requiredText("message")
        : answer.text("error").orElse(null);
  }

  private static Binding bindingOf(Fields tool) {
    // This refuses a schema that is not an object.
    tool.object("schema");
    Binding binding =
        tool.any("schema")
            .map(schema -> Binding.answeredByCaller(Json.plain(schema)))
            .orElseGet(Binding::answeredByCaller);
    return tool.text("description").map(binding::description).orElse(binding);
  }
}
