package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import au.com.dius.pact.core.model.ContentType;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A request in version 3 of the Pact specification. */
public final class RequestJson {
    private RequestJson() {}

    /** It throws an {@link IllegalArgumentException} if a pact cannot hold the body. */
    public static ObjectNode of(PactRequest request) {
        ObjectNode json = Json.object().put("method", request.method()).put("path", request.path());
        if (!request.query().isEmpty()) {
            json.set("query", new Pairs(request.query()).toJson());
        }
        request.headers()
                .forEach((name, value) -> json.withObjectProperty("headers").put(name, value));
        String type = request.contentType();
        if (type != null && request.body().bytes().length > 0) {
            JsonNode tree = request.json();
            json.set("body", tree.isMissingNode() ? json.stringNode(text(request, type)) : tree);
            if (type.startsWith("multipart/")) {
                Rules.regex(json, "header", PactRequest.CONTENT_TYPE, "multipart/[^;]+;\\s*boundary=.+");
            }
        }
        request.uses().forEach(use -> addGenerator(json, request, use));
        return json;
    }

    /** Version 3 has no word for how a body is written: verifiers take base64 for the media types that they call binary. */
    private static String text(PactRequest request, String type) {
        byte[] bytes = request.body().bytes();
        String essence = MediaTypes.essenceOf(type);
        String text = exactText(bytes, type);
        boolean isBinary = new ContentType(type).isBinaryType() && !essence.endsWith("xml") && !request.isForm();
        // Its leading hyphens tell a multipart body from base64.
        if (text != null && (!isBinary || essence.startsWith("multipart/"))) {
            return text;
        }
        if (!isBinary) {
            throw new IllegalArgumentException(
                    "Its body is %s but is not text, and a pact cannot hold that.".formatted(essence));
        }
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static @Nullable String exactText(byte[] bytes, String type) {
        try {
            return requireNonNullElse(MediaTypes.charsetOf(type), UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException notText) {
            return null;
        }
    }

    private static void addGenerator(ObjectNode json, PactRequest request, StateUse use) {
        ObjectNode generators = json.withObjectProperty("generators");
        List<String> path = use.path();
        JsonNode body = request.json();
        ObjectNode generator = switch (use.place()) {
            case PATH -> generators.putObject("path");
            case QUERY -> generators.withObjectProperty("query").putObject(path.get(0));
            case HEADER -> generators.withObjectProperty("header").putObject(path.get(0));
            default -> generators.withObjectProperty("body").putObject(placeIn(body, path));
        };
        boolean isInBody = use.place() == Place.BODY_FIELD;
        generator
                .put("type", "ProviderState")
                .put("expression", use.expression())
                .put("dataType", isInBody ? typeOf(FilledRequest.at(body, path)) : "STRING");
    }

    private static String placeIn(JsonNode body, List<String> path) {
        String place = "$";
        for (int i = 0; i < path.size(); i++) {
            place = FilledRequest.at(body, path.subList(0, i)).isArray()
                    ? place + "[" + path.get(i) + "]"
                    : Rules.field(place, path.get(i));
        }
        return place;
    }

    private static String typeOf(JsonNode example) {
        if (example.isNumber()) {
            return example.isIntegralNumber() ? "INTEGER" : "DECIMAL";
        }
        return example.isBoolean() ? "BOOLEAN" : "STRING";
    }
}
