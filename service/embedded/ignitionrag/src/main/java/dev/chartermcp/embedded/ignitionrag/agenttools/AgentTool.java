package dev.chartermcp.embedded.ignitionrag.agenttools;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool and what runs it.
 *
 * @param parameters the JSON Schema of its arguments
 * @param run gives anything that Jackson can write, or throws an {@link ApiException} for the model to read
 */
record AgentTool(String name, String description, JsonNode parameters, Function<ObjectNode, Object> run) {

    /** A tool whose one argument is a text. */
    static AgentTool ofText(String name, String description, String argument, Function<String, Object> run) {
        ObjectNode schema = Json.object().put("type", "object");
        schema.putObject("properties").putObject(argument).put("type", "string");
        schema.putArray("required").add(argument);
        return new AgentTool(name, description, schema, arguments -> {
            String text = arguments.path(argument).asString("");
            if (text.isBlank()) {
                throw ApiException.invalid(argument + " is required: a string.");
            }
            return run.apply(text);
        });
    }

    /** Nobody is there to approve a call, so a tool that needs approval never runs. */
    AgentTool needingApproval(boolean needed) {
        if (!needed) {
            return this;
        }
        return new AgentTool(name, description, parameters, arguments -> {
            throw new ApiException(
                    403,
                    "APPROVAL_REQUIRED",
                    "This tool needs a person's approval, which this chat cannot ask for. It was not run.");
        });
    }
}
