package dev.chartermcp.pact.source;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Where an interaction says something that the OpenAPI does not. */
final class Disagreements {
    private final Preamble preamble;
    private final Interaction interaction;
    private final Operation operation;
    private final List<String> found = new ArrayList<>();

    private Disagreements(Operation operation, Preamble preamble, Interaction interaction) {
        this.preamble = preamble;
        this.interaction = interaction;
        this.operation = operation;
    }

    static List<String> of(Operation operation, Preamble preamble, Interaction interaction) {
        var check = new Disagreements(operation, preamble, interaction);
        check.parameters();
        Operation.Body body = operation.body();
        if (interaction.body() != null || (body != null && body.required())) {
            check.value("The request body", operation.bodySchema(), interaction.body());
        }
        check.reply();
        return check.found;
    }

    private void parameters() {
        Map<String, JsonNode> sent = new HashMap<>();
        interaction.path().forEach((name, value) -> sent.put("path " + name, StringNode.valueOf(value)));
        interaction.query().forEach((name, value) -> sent.put("query " + name, value));
        interaction.headers().forEach((name, value) -> {
            if (!preamble.headers().containsKey(name)) {
                sent.put("header " + name, StringNode.valueOf(value));
            }
        });
        for (Operation.Parameter parameter : operation.parameters()) {
            String name = parameter.in() + " " + parameter.name();
            JsonNode value = sent.remove(name);
            if (value != null && value.isString()) {
                // A parameter is text on the wire, so a state's value or a quoted number may stand for any plain type.
                boolean isText = !parameter.schema().has("type") || Schemas.allows(parameter.schema(), "string");
                value("The " + name, isText ? parameter.schema() : Json.object(), value);
            } else if (value != null
                    || (parameter.required()
                            && parameter.supplied() == null
                            && !parameter.in().equals("path"))) {
                value("The " + name, parameter.schema(), value);
            }
        }
        sent.forEach((name, value) -> value("The " + name, null, value));
    }

    private void reply() {
        int status = WrittenReply.statusOf(interaction, operation);
        Operation.Reply declared = operation.replies().stream()
                .filter(reply -> reply.status() == status)
                .findFirst()
                .orElse(null);
        if (declared == null) {
            // Many descriptions say nothing of errors.
            if (status < 400 || operation.replies().stream().anyMatch(reply -> reply.status() >= 400)) {
                found.add("The status " + status + " is not declared.");
            }
        } else if (interaction.events().isEmpty()) {
            boolean isDescribed = declared.schema() != null || status < 400;
            if (isDescribed
                    && WrittenReply.contentTypeOf(interaction, operation).isEmpty()) {
                value("The reply", declared.schema(), interaction.reply());
            }
        } else if (!declared.alsoStreams()
                && operation.replies().stream().noneMatch(reply -> MediaTypes.EVENT_STREAM.equals(reply.mediaType()))) {
            found.add("An event stream is not declared.");
        }
    }

    private void value(String what, @Nullable JsonNode schema, @Nullable JsonNode value) {
        if (schema != null && value != null) {
            new SchemaCheck(closed(schema.deepCopy()))
                    .problems(PactSource.placeholdersOf(preamble).fill(value))
                    .forEach(problem -> found.add(what + ": " + problem.message()));
        } else if (schema != null) {
            found.add(what + " is missing.");
        } else if (value != null) {
            found.add(what + " is not declared.");
        }
    }

    /** A backend may send fields that the OpenAPI lacks, but a pact may not demand them. */
    private static JsonNode closed(JsonNode schema) {
        schema.path("properties").forEach(Disagreements::closed);
        Stream.of("items", "additionalProperties").filter(schema::has).forEach(keyword -> closed(schema.get(keyword)));
        if (schema.has("properties") && !schema.path("additionalProperties").isObject()) {
            ((ObjectNode) schema).put("additionalProperties", false);
        }
        return schema;
    }
}
