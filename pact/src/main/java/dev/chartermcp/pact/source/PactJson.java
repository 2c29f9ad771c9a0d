package dev.chartermcp.pact.source;

import au.com.dius.pact.core.model.BasePact;
import au.com.dius.pact.core.model.DefaultPactReader;
import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes interactions in version 3 of the Pact specification, which every verifier and broker reads. */
public final class PactJson {

    private static final String CONSUMER = "charter";

    private final PactSource source;
    private final Placeholders examples;

    public PactJson(PactSource source) {
        this.source = source;
        this.examples = source.examples();
    }

    /** Writes the whole pact into {@code folder}, under the name that Pact's tools would give it. */
    public Path writeInto(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path file = folder.resolve(CONSUMER + "-" + source.catalogue().name() + ".json");
        return Files.writeString(file, document(source.interactions()).toPrettyString() + "\n");
    }

    /** A pact of one interaction, as Pact's own reader understands it. */
    public BasePact pactOf(Interaction interaction) {
        return (BasePact) DefaultPactReader.INSTANCE.loadPact(
                new StringReader(document(List.of(interaction)).toString()));
    }

    private ObjectNode document(List<Interaction> interactions) {
        ObjectNode pact = Json.object();
        pact.putObject("consumer").put("name", CONSUMER);
        pact.putObject("provider").put("name", source.catalogue().name());
        ArrayNode all = pact.putArray("interactions");
        for (Interaction interaction : interactions) {
            ObjectNode one = all.addObject().put("description", interaction.name());
            if (interaction.given() != null) {
                one.putArray("providerStates").addObject().put("name", interaction.given());
            }
            one.set("request", request(interaction)).set("response", response(interaction));
        }
        pact.putObject("metadata").putObject("pactSpecification").put("version", "3.0.0");
        return pact;
    }

    private ObjectNode request(Interaction interaction) {
        String path = source.pathOf(interaction);
        ObjectNode request = Json.object()
                .put("method", source.operationOf(interaction).method())
                .put("path", examples.fill(path));
        fromState(path).ifPresent(generator -> request.withObject("/generators").set("path", generator));
        interaction.query().forEach((name, value) -> {
            request.withObject("/query").putArray(name).add(examples.fill(value.asString()));
            fromState(value.asString())
                    .ifPresent(
                            generator -> request.withObject("/generators/query").set(name, generator));
        });
        source.headersOf(interaction).forEach((name, value) -> {
            request.withObject("/headers").put(name, examples.fill(value));
            fromState(value)
                    .ifPresent(generator ->
                            request.withObject("/generators/header").set(name, generator));
        });
        JsonNode body = interaction.body();
        if (body != null) {
            request.withObject("/headers").put("Content-Type", "application/json");
            request.set("body", examples.fill(body));
            walk("$", body, (place, value) -> {
                if (value.isString()) {
                    fromState(value.stringValue())
                            .ifPresent(generator ->
                                    request.withObject("/generators/body").set(place, generator));
                }
            });
        }
        return request;
    }

    private ObjectNode response(Interaction interaction) {
        ObjectNode response = Json.object().put("status", source.statusOf(interaction));
        interaction.replyHeaders().forEach((name, value) -> {
            response.withObject("/headers").put(name, examples.fill(value));
            rule(response, "header", name, "regex").put("regex", ".+");
        });
        JsonNode reply = interaction.reply();
        if (reply != null) {
            response.withObject("/headers").put("Content-Type", "application/json");
            response.set("body", examples.fill(reply));
            walk("$", reply, (place, value) -> {
                // An array that may be empty would let any shape of item pass.
                if (value.isArray() && !value.isEmpty()) {
                    rule(response, "body", place.replaceAll("\\[\\d+]", "[*]"), "type")
                            .put("min", 1);
                } else if (place.equals("$")) {
                    rule(response, "body", place, "type");
                }
            });
            interaction.exact().forEach(field -> rule(response, "body", "$." + field, "equality"));
        } else if (!interaction.events().isEmpty()) {
            response.withObject("/headers").put("Content-Type", "text/event-stream");
            response.put("body", interaction.events().stream().map(this::frame).collect(Collectors.joining()));
            rule(response, "body", "$", "regex").put("regex", kindsInOrder(interaction.events()));
        }
        return response;
    }

    private String frame(Interaction.Event event) {
        JsonNode data = examples.fill(event.data());
        return (event.event() == null ? "" : "event: " + event.event() + "\n") + "data: "
                + (data.isString() ? data.stringValue() : data.toString()) + "\n\n";
    }

    /** Pact has no matcher for streams, so this pins the kinds of event and their order, and lets others come between. */
    private static String kindsInOrder(List<Interaction.Event> events) {
        return events.stream()
                .map(event -> event.event() == null ? "data:" : "event: ?" + event.event() + "\\b")
                .distinct()
                .collect(Collectors.joining(".*", "(?s).*", ".*"));
    }

    private static ObjectNode rule(ObjectNode response, String part, String place, String match) {
        return response.withObject("/matchingRules/" + part)
                .putObject(place)
                .putArray("matchers")
                .addObject()
                .put("match", match);
    }

    private static Optional<ObjectNode> fromState(String text) {
        return Optional.of(Placeholders.toExpression(text))
                .filter(expression -> !expression.equals(text))
                .map(expression -> Json.object()
                        .put("type", "ProviderState")
                        .put("expression", expression)
                        .put("dataType", "STRING"));
    }

    private static void walk(String place, JsonNode value, BiConsumer<String, JsonNode> visitor) {
        visitor.accept(place, value);
        value.forEachEntry((name, child) ->
                walk(place + (name.matches("\\w+") ? "." + name : "['" + name + "']"), child, visitor));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            walk(place + "[" + i + "]", value.get(i), visitor);
        }
    }
}
