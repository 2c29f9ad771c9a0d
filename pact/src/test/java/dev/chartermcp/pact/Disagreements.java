package dev.chartermcp.pact;

import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Where an interaction says something that the OpenAPI does not. */
final class Disagreements {

    private final PactSource source;
    private final Interaction interaction;
    private final Operation operation;
    private final List<String> found = new ArrayList<>();

    private Disagreements(PactSource source, Interaction interaction) {
        this.source = source;
        this.interaction = interaction;
        this.operation = source.operationOf(interaction);
    }

    static List<String> of(PactSource source, Interaction interaction) {
        var check = new Disagreements(source, interaction);
        check.parameters();
        check.value("The request body", check.operation.bodySchema(), interaction.body());
        check.reply();
        return check.found;
    }

    private void parameters() {
        Map<String, JsonNode> sent = new HashMap<>();
        interaction.path().forEach((name, value) -> sent.put("path " + name, StringNode.valueOf(value)));
        interaction.query().forEach((name, value) -> sent.put("query " + name, value));
        interaction.headers().forEach((name, value) -> {
            if (!source.preamble().headers().containsKey(name)) {
                sent.put("header " + name, StringNode.valueOf(value));
            }
        });
        for (Operation.Parameter parameter : operation.parameters()) {
            String name = parameter.in() + " " + parameter.name();
            if (sent.containsKey(name)
                    || (parameter.required() && !parameter.in().equals("path"))) {
                value("The " + name, parameter.schema(), sent.remove(name));
            }
        }
        sent.forEach((name, value) -> value("The " + name, null, value));
    }

    private void reply() {
        int status = source.statusOf(interaction);
        Operation.Reply declared = operation.replies().stream()
                .filter(reply -> reply.status() == status)
                .findFirst()
                .orElse(null);
        if (declared == null) {
            found.add("The status " + status + " is not declared.");
        } else if (interaction.events().isEmpty()) {
            value("The reply", declared.schema(), interaction.reply());
        } else if (!declared.alsoStreams()
                && operation.replies().stream().noneMatch(reply -> "text/event-stream".equals(reply.mediaType()))) {
            found.add("An event stream is not declared.");
        }
    }

    private void value(String what, JsonNode schema, JsonNode value) {
        if (schema != null && value != null) {
            new SchemaCheck(closed(schema.deepCopy()))
                    .problems(source.examples().fill(value))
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
