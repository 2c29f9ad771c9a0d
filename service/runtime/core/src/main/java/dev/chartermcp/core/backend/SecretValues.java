package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.binary.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Gathers the values that are secret in a call's exchanges: by a schema's mark, or by a name that the catalogue marks anywhere. */
final class SecretValues {
    private static final List<String> ALTERNATIVES = List.of("anyOf", "oneOf", "allOf");

    private final SentSecrets named;
    private final Set<String> found = new LinkedHashSet<>();

    SecretValues(SentSecrets named) {
        this.named = named;
    }

    Set<String> found() {
        return found;
    }

    void take(BackendRequest request) {
        named.in(request).forEach(found::add);
        JsonNode schema = request.operation().bodySchema();
        if (request.body() != null && schema != null) {
            take(request.body().value().deepCopy(), List.of(schema));
        }
    }

    void take(HttpHeaders headers) {
        headers.forEach(header -> {
            if (named.isName(header.getKey())) {
                found.add(header.getValue());
            }
        });
    }

    /** Blanks them in {@code value}, in place. A value is secret if any of the schemas says so, whichever it fits. */
    JsonNode take(JsonNode value, List<JsonNode> schemas) {
        List<JsonNode> all = new ArrayList<>(schemas);
        for (int i = 0; i < all.size(); i++) {
            for (String keyword : ALTERNATIVES) {
                all.get(i).path(keyword).forEach(all::add);
            }
        }
        if (all.stream().anyMatch(Marks::isSecret)) {
            return takeWhole(value);
        }
        if (value instanceof ObjectNode object) {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                field.setValue(
                        named.isName(field.getKey())
                                ? takeWhole(field.getValue())
                                : take(
                                        field.getValue(),
                                        below(all, schema -> Schemas.property(schema, field.getKey()))));
            }
        } else if (value instanceof ArrayNode array) {
            List<JsonNode> items = below(all, schema -> schema.path("items"));
            for (int i = 0; i < array.size(); i++) {
                array.set(i, take(array.get(i), items));
            }
        }
        return value;
    }

    /** For a text whose fields cannot be told apart. */
    boolean mayBeIn(String text, List<JsonNode> schemas) {
        return named.isNamedIn(text) || schemas.stream().anyMatch(schema -> schema.findValue(Marks.SECRET) != null);
    }

    private JsonNode takeWhole(JsonNode secret) {
        if (secret.isNull()) {
            return secret;
        }
        secret.forEach(this::takeWhole);
        if (secret.isString() || secret.isNumber()) {
            found.add(secret.asString());
        }
        if (secret.has("base64")) {
            // A file is sent as its bytes.
            found.add(new String(Base64.decodeBase64(secret.get("base64").asString("")), UTF_8));
        }
        return StringNode.valueOf(SecretMask.BLANK);
    }

    private static List<JsonNode> below(List<JsonNode> schemas, UnaryOperator<JsonNode> part) {
        return schemas.stream().map(part).filter(JsonNode::isObject).toList();
    }
}
