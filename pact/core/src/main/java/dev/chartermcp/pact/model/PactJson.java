package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import au.com.dius.pact.core.model.ContentType;
import au.com.dius.pact.core.model.DefaultPactReader;
import au.com.dius.pact.core.model.HttpPart;
import au.com.dius.pact.core.model.OptionalBody;
import au.com.dius.pact.core.model.RequestResponseInteraction;
import au.com.dius.pact.core.model.RequestResponsePact;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Credentials;
import java.io.StringReader;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Pacts in version 3 of the Pact specification, which every verifier and broker reads. */
public final class PactJson {
    /** The credential of an interaction that shows a wrong one to be refused. */
    public static final String WRONG_CREDENTIAL = "not-the-credential";

    static final String CONSUMER = "charter";

    private static final String AUTHORIZATION = "Authorization";

    private PactJson() {}

    public static ObjectNode of(Pact pact) {
        Credentials credentials = pact.catalogue().backend().credentials();
        return document(
                pact.catalogue().name(),
                pact.interactions().stream()
                        .map(interaction -> interaction(interaction, credentials))
                        .toList());
    }

    /** A pact of one interaction, as Pact's own reader understands it. */
    public static RequestResponsePact load(ObjectNode request, ObjectNode response) {
        ObjectNode one = Json.object().put("description", "It").set("request", request);
        String text =
                document("backend", List.of(one.set("response", response))).toString();
        var pact = (RequestResponsePact) DefaultPactReader.INSTANCE.loadPact(new StringReader(text));
        var loaded = (RequestResponseInteraction) pact.getInteractions().get(0);
        keepUtf8(loaded.getRequest(), request.path("body"));
        keepUtf8(loaded.getResponse(), response.path("body"));
        return pact;
    }

    /** The reader encodes a body in the machine's own charset. */
    private static void keepUtf8(HttpPart part, JsonNode body) {
        if (!body.isMissingNode() && part.getBody().isPresent()) {
            String text = body.isString() ? body.stringValue() : body.toString();
            var type = new ContentType(part.determineContentType().getBaseType() + "; charset=utf-8");
            part.setBody(OptionalBody.body(text.getBytes(UTF_8), type));
        }
    }

    private static ObjectNode document(String provider, List<ObjectNode> interactions) {
        ObjectNode pact = Json.object();
        pact.putObject("consumer").put("name", CONSUMER);
        pact.putObject("provider").put("name", provider);
        pact.putArray("interactions").addAll(interactions);
        pact.putObject("metadata").putObject("pactSpecification").put("version", "3.0.0");
        return pact;
    }

    private static ObjectNode interaction(PactInteraction interaction, Credentials credentials) {
        ObjectNode one = Json.object().put("description", interaction.name());
        String given = interaction.heading().given();
        PactRequest sent = interaction.request();
        if (given != null) {
            one.putArray("providerStates").addObject().put("name", given);
        }
        ObjectNode request = RequestJson.of(given == null ? sent.using(List.of()) : sent);
        if (interaction.wrongCredential()) {
            request.withObjectProperty("headers").put(AUTHORIZATION, "Bearer " + WRONG_CREDENTIAL);
        } else if (credentials.required() && credentials.schemes().isEmpty()) {
            // In any other catalogue, the operator chooses whether and how a credential is sent.
            request.withObjectProperty("headers").put(AUTHORIZATION, "Bearer the-credential");
            request.withObject("/generators/header")
                    .putObject(AUTHORIZATION)
                    .put("type", "ProviderState")
                    .put("expression", "Bearer ${credential}")
                    .put("dataType", "STRING");
        }
        return one.set("request", request).set("response", interaction.reply().toJson(Pin.Reader.ANY_VERIFIER));
    }
}
