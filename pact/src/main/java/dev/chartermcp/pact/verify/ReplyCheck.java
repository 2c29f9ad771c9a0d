package dev.chartermcp.pact.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import au.com.dius.pact.core.matchers.ResponseMatching;
import au.com.dius.pact.core.model.ContentType;
import au.com.dius.pact.core.model.OptionalBody;
import au.com.dius.pact.core.model.RequestResponseInteraction;
import au.com.dius.pact.core.model.RequestResponsePact;
import au.com.dius.pact.core.model.Response;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.Pin;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds a reply to an interaction with Pact's matchers, once it has been read as the server reads it. */
record ReplyCheck(PactInteraction interaction, Provider.Exchange exchange) {
    /** What is wrong, a sentence each. What could not be checked is added to {@code notes}. */
    List<String> mismatches(List<String> notes) {
        BackendReply reply = exchange.reply();
        int status = interaction.reply().status();
        ObjectNode expected = interaction.reply().toJson(Pin.Reader.KIT);
        boolean expectsSuccess = status / 100 == 2 && interaction.heading().origin() == PactInteraction.Origin.EXAMPLE;
        if (reply.status() != status && !(expectsSuccess && isDescribedSuccess(reply.status()))) {
            return List.of("expected HTTP %d, but got HTTP %d.%s".formatted(status, reply.status(), wordsOfTheError()));
        }
        if (expectsSuccess
                && !interaction.operation().answersWithFile()
                && exchange.backend().isFailure(reply)) {
            return List.of("expected a success, but the reply says that it failed." + wordsOfTheError());
        }
        String type = expected.at("/headers/" + PactRequest.CONTENT_TYPE).asString("");
        if (!expected.has("body") || !MediaTypes.isJson(type)) {
            return match(expected, reply.mediaType(), expected.has("body") ? reply.text() : "");
        }
        JsonNode body = reply.isEmpty() ? NullNode.getInstance() : reply.jsonIfAny();
        if (body.isMissingNode()) {
            return List.of("expected JSON, but got %s that is not JSON."
                    .formatted(exchange.secrets().blank(reply.mediaType().isEmpty() ? "a body" : reply.mediaType())));
        }
        Pin pin = interaction.reply().pin();
        if (pin != null) {
            body = new Gaps(pin, body).filled(notes);
        }
        // The server reads JSON under any media type.
        return match(expected, type, body.toString());
    }

    private boolean isDescribedSuccess(int status) {
        return status / 100 == 2
                && interaction.operation().replies().stream().anyMatch(reply -> reply.status() == status);
    }

    /** As a model would read them, which is without secrets. */
    private String wordsOfTheError() {
        return exchange.backend().isFailure(exchange.reply())
                ? " "
                        + exchange.secrets()
                                .blank(
                                        String.valueOf(exchange.backend()
                                                .errorOf(exchange.reply())
                                                .getMessage()),
                                        300)
                : "";
    }

    private List<String> match(ObjectNode expected, String type, String body) {
        RequestResponsePact pact = PactJson.load(Json.object(), expected);
        Map<String, List<String>> headers = new HashMap<>();
        for (String name : expected.path("headers").propertyNames()) {
            String value = name.equals(PactRequest.CONTENT_TYPE)
                    ? MediaTypes.essenceOf(type)
                    : exchange.reply().header(name);
            if (value != null && !value.isEmpty()) {
                headers.put(name, List.of(value));
            }
        }
        var content = body.isEmpty()
                ? OptionalBody.empty()
                : OptionalBody.body(
                        body.getBytes(UTF_8), new ContentType(MediaTypes.essenceOf(type) + "; charset=utf-8"));
        var actual = new Response(interaction.reply().status(), headers, content);
        return new Mismatches(exchange.secrets(), body)
                .describe(ResponseMatching.responseMismatches(
                        pact,
                        (RequestResponseInteraction) pact.getInteractions().get(0),
                        actual));
    }
}
