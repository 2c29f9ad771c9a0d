package dev.chartermcp.pact.source;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.ExpectedReply;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.Rules;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The reply of a hand-written interaction, which is matched by type. */
final class WrittenReply {
    private WrittenReply() {}

    static int statusOf(Interaction interaction, Operation operation) {
        return interaction.status() != null
                ? interaction.status()
                : operation.replies().stream()
                        .mapToInt(Operation.Reply::status)
                        .min()
                        .orElseThrow();
    }

    /** The media type of the interaction's status, if that is text or bytes. */
    static Optional<String> contentTypeOf(Interaction interaction, Operation operation) {
        int status = statusOf(interaction, operation);
        return operation.replies().stream()
                .filter(reply -> reply.status() == status)
                .findFirst()
                .map(Operation.Reply::mediaType)
                .filter(type -> !MediaTypes.isJson(type) && !type.equals("*/*"));
    }

    static ExpectedReply of(Interaction interaction, Operation operation, Placeholders examples) {
        int status = statusOf(interaction, operation);
        JsonNode reply = requireNonNullElse(interaction.reply(), MissingNode.getInstance());
        ExpectedReply expected = contentTypeOf(interaction, operation)
                .filter(type -> reply.isString())
                .map(type -> ExpectedReply.ofContent(status, type, examples.fill(reply.stringValue())))
                .orElseGet(() -> new ExpectedReply(withBody(interaction, status, examples), null, null));
        interaction.replyHeaders().forEach((name, value) -> {
            expected.response().withObjectProperty("headers").put(name, examples.fill(value));
            Rules.regex(expected.response(), "header", name, ".+");
        });
        return expected;
    }

    private static ObjectNode withBody(Interaction interaction, int status, Placeholders examples) {
        ObjectNode response = Json.object().put("status", status);
        JsonNode reply = interaction.reply();
        if (reply != null) {
            response.putObject("headers").put(PactRequest.CONTENT_TYPE, MediaTypes.JSON);
            response.set("body", examples.fill(reply));
            if (!reply.isArray() || reply.isEmpty()) {
                Rules.add(response, "body", "$", "type");
            }
            requireItems(response, "$", reply);
            for (String field : interaction.exact()) {
                if (!reply.has(field)) {
                    throw new IllegalArgumentException("exact names %s, which the reply lacks.".formatted(field));
                }
                response.withObject("/matchingRules/body").remove(Rules.field("$", field));
                Rules.add(response, "body", Rules.field("$", field), "equality");
            }
        } else if (!interaction.events().isEmpty()) {
            response.putObject("headers").put(PactRequest.CONTENT_TYPE, MediaTypes.EVENT_STREAM);
            response.put(
                    "body",
                    interaction.events().stream()
                            .map(event -> frame(event, examples))
                            .collect(Collectors.joining()));
            Rules.regex(response, "body", "$", kindsInOrder(interaction.events()));
        }
        return response;
    }

    /** A list that may be empty would let any shape of item pass. */
    private static void requireItems(ObjectNode response, String place, JsonNode value) {
        value.forEachEntry((name, field) -> requireItems(response, Rules.field(place, name), field));
        if (value.isArray() && !value.isEmpty()) {
            if (!response.at("/matchingRules/body").has(place)) {
                Rules.add(response, "body", place, "type").put("min", 1);
            }
            value.forEach(item -> requireItems(response, place + "[*]", item));
        }
    }

    private static String frame(Interaction.Event event, Placeholders examples) {
        JsonNode data = examples.fill(event.data());
        return (event.event() == null ? "" : "event: " + event.event() + "\n") + "data: "
                + (data.isString() ? data.stringValue() : data.toString()) + "\n\n";
    }

    /** Pact has no matcher for streams, so this pins the kinds of event and their order, and lets others come between. */
    private static String kindsInOrder(List<Interaction.Event> events) {
        return events.stream()
                .map(event -> event.event() == null
                        ? "data:"
                        : "event: ?" + event.event().replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0") + "[\\r\\n]")
                .distinct()
                .collect(Collectors.joining(Rules.ANYTHING, Rules.ANYTHING, Rules.ANYTHING));
    }
}
