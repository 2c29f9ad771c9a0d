package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.api.ignitionrag.model.WorkflowVariable;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.embedded.ApiException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The values of a workflow's variables in one run: the input's field of the same name, or else the default. */
public final class Variables {
    private Variables() {}

    /** Throws an {@link ApiException} that names each one that is missing or of the wrong type. */
    public static ObjectNode of(Workflow workflow, ObjectNode input) {
        ObjectNode values = Json.object();
        List<String> problems = new ArrayList<>();
        for (WorkflowVariable variable : requireNonNullElse(workflow.getVariables(), List.<WorkflowVariable>of())) {
            String name = variable.getName();
            ObjectNode schema = schemaOf(variable.getType());
            JsonNode given = input.hasNonNull(name) ? input.get(name) : variable.getDefaultValue();
            if (given != null && !given.isNull()) {
                values.set(name, Coercion.apply(schema, given.deepCopy()));
                if (!new SchemaCheck(schema).problems(values.get(name)).isEmpty()) {
                    problems.add("input.%s must be of type %s.".formatted(name, variable.getType()));
                }
            } else if (Boolean.TRUE.equals(variable.getRequired())) {
                problems.add("input.%s is required: the workflow has a variable of that name.".formatted(name));
            } else {
                values.putNull(name);
            }
        }
        if (!problems.isEmpty()) {
            throw ApiException.invalid(String.join(" ", problems));
        }
        return values;
    }

    private static ObjectNode schemaOf(String type) {
        return switch (type) {
            case "string", "number", "boolean", "object", "array" ->
                Json.object().put("type", type);
            case "messages", "documents", "embedding" -> Json.object().put("type", "array");
            default -> Json.object();
        };
    }
}
