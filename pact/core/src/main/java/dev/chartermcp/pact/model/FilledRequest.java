package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterFile;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.math.NumberUtils;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Puts a state's values into a request. Unlike Pact's generators, it encodes them, so that each stays in its own place. */
public final class FilledRequest {
    private FilledRequest() {}

    /** It throws an {@link IllegalArgumentException} for a value that does not fit its place. */
    public static PactRequest of(PactRequest request, Map<String, String> values) {
        String path = request.path();
        var query = new Pairs(request.query());
        var headers = new TreeMap<>(request.headers());
        PactRequest withBody = request;
        for (StateUse use : request.uses()) {
            String text = use.fill(values, UnaryOperator.identity());
            switch (use.place()) {
                case PATH -> path = use.fill(values, FilledRequest::segment);
                case QUERY -> query = query.with(use.path().get(0), text);
                case HEADER -> headers.put(use.path().get(0), text);
                default -> withBody = withField(withBody, use, text);
            }
        }
        String target = query.encoded().isEmpty() ? path : path + "?" + query.encoded();
        return new PactRequest(request.method(), target, headers, withBody.body(), List.of());
    }

    /** The value that {@code path} leads to. */
    public static JsonNode at(JsonNode root, List<String> path) {
        JsonNode value = root;
        for (String step : path) {
            value = value.isArray() ? value.path(NumberUtils.toInt(step, -1)) : value.path(step);
        }
        return value;
    }

    private static String segment(String value) {
        if (Set.of("", ".", "..").contains(value)) {
            throw new IllegalArgumentException("\"%s\" in a path would reach another route.".formatted(value));
        }
        return UriUtils.encode(value, UTF_8);
    }

    private static PactRequest withField(PactRequest request, StateUse use, String text) {
        List<String> path = use.path();
        String last = path.get(path.size() - 1);
        byte[] bytes;
        if (request.isForm()) {
            bytes = new Pairs(request.body().text()).with(last, text).encoded().getBytes(UTF_8);
        } else {
            JsonNode body = request.json();
            JsonNode value = typedLike(at(body, path), use, text);
            JsonNode parent = at(body, path.subList(0, path.size() - 1));
            if (parent instanceof ArrayNode list) {
                list.set(Integer.parseInt(last), value);
            } else {
                parent.asObject().set(last, value);
            }
            bytes = Json.MAPPER.writeValueAsBytes(body);
        }
        return new PactRequest(request.method(), request.target(), request.headers(), CharterFile.of(bytes), List.of());
    }

    private static JsonNode typedLike(JsonNode example, StateUse use, String text) {
        JsonNodeFactory nodes = Json.MAPPER.getNodeFactory();
        if (example.isNumber() && NumberUtils.isParsable(text)) {
            return nodes.numberNode(new BigDecimal(text));
        }
        if (example.isBoolean() && Set.of("true", "false").contains(text)) {
            return nodes.booleanNode(Boolean.parseBoolean(text));
        }
        if (example.isString()) {
            return nodes.stringNode(text);
        }
        throw new IllegalArgumentException("%s must be a %s."
                .formatted(String.join(", ", use.names().toList()), example.isNumber() ? "number" : "boolean"));
    }
}
