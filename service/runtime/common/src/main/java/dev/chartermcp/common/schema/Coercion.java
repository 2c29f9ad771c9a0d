package dev.chartermcp.common.schema;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Undoes what models and clients do to arguments: numbers, booleans, arrays and objects sent as strings, and
 * {@code null} or {@code ""} sent for "not given". What cannot be read that way is left for validation to name.
 */
public final class Coercion {
    /** JSON inside a string has not been through the transport's own limits. */
    private static final MeteredJson.Limits QUOTED_JSON = new MeteredJson.Limits(64, 1_000_000);

    private static final Pattern CONTAINER = Pattern.compile("\\p{javaWhitespace}*+[\\[{]");

    private final MeteredJson quotedJson;

    private final Account account;
    private @Nullable IdentityHashMap<JsonNode, ShapeCheck> unions;

    private Coercion(Account account) {
        this.account = account;
        quotedJson = new MeteredJson(QUOTED_JSON, account);
    }

    /** For a part of a message that has been through {@link #apply(JsonNode, JsonNode, Account)}. Past its limits, text stays text. */
    public static JsonNode apply(JsonNode schema, JsonNode value) {
        try {
            return apply(schema, value, Account.unlimited());
        } catch (MeteredJson.LimitException overLimit) {
            return value;
        }
    }

    /**
     * Returns {@code value} as {@code schema} wants it. Objects and arrays are changed in place. What is unquoted is charged
     * to {@code account}, and together has the limits of one message, past which it throws {@link MeteredJson.LimitException}.
     */
    public static JsonNode apply(JsonNode schema, JsonNode value, Account account) {
        return new Coercion(account).coerce(schema, value);
    }

    private JsonNode coerce(JsonNode schema, JsonNode value) {
        if (!schema.has("type")) {
            if (isUnion(schema)) {
                return toAlternative(schema, value);
            }
            chargeQuotedIn(value);
            return value;
        }
        JsonNode result = value.isString() && !Schemas.allows(schema, "string") ? unquoted(value) : value;
        if (result instanceof ObjectNode object) {
            if (Alternatives.of(schema).isEmpty()) {
                applyToProperties(schema, object);
            } else {
                applyToChoice(schema, object);
            }
        } else if (result instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, coerce(schema.path("items"), array.get(i)));
            }
        } else if (Schemas.allows(schema, "integer")
                && !Schemas.allows(schema, "number")
                && result.isFloatingPointNumber()) {
            // As text, 1e30 is refused for its type; as a number, it would overflow the validator's range check.
            return result.canConvertToLong()
                    ? LongNode.valueOf(result.longValue())
                    : StringNode.valueOf(result.toString());
        }
        return result;
    }

    private static boolean isUnion(JsonNode schema) {
        return !Alternatives.of(schema).isEmpty() && !schema.path("x-any-json").booleanValue(false);
    }

    /** A value that fits as it is stays as it is, so text that may be text is never unquoted. */
    private JsonNode toAlternative(JsonNode union, JsonNode value) {
        JsonNode alternatives = Alternatives.of(union);
        if (fitsAny(alternatives, value)) {
            return value;
        }
        JsonNode plain = value.isString() ? unquoted(value) : value;
        List<JsonNode> closest = plain.isString() ? List.of() : Alternatives.closest(alternatives, plain);
        if (closest.isEmpty()) {
            return value;
        }
        // Of the numbers, an integer's alternative would make text of a fraction.
        return plain.isNumber() && closest.size() > 1 ? plain : coerce(closest.get(0), plain);
    }

    /** An object's alternatives may list its properties, or narrow those that it lists itself. */
    private void applyToChoice(JsonNode schema, ObjectNode object) {
        if (schema.has("properties") || schema.has("additionalProperties")) {
            applyToProperties(schema, object);
        }
        JsonNode alternatives = Alternatives.of(schema);
        if (!fitsAny(alternatives, object)) {
            Alternatives.closest(alternatives, object).stream().limit(1).forEach(meant -> applyToChoice(meant, object));
        }
    }

    private boolean fitsAny(JsonNode alternatives, JsonNode value) {
        if (unions == null) {
            unions = new IdentityHashMap<>();
        }
        return alternatives.isEmpty()
                || unions.computeIfAbsent(
                                alternatives,
                                all -> new ShapeCheck(Json.object().set("anyOf", all)))
                        .surelyAccepts(value);
    }

    /** Where any JSON is allowed, a handler may know a schema for it, such as a node's, and unquote by that. */
    private void chargeQuotedIn(JsonNode value) {
        value.forEach(this::chargeQuotedIn);
        if (value.isString() && CONTAINER.matcher(value.stringValue()).lookingAt()) {
            try {
                new MeteredJson(QUOTED_JSON, account).charge(value.stringValue());
            } catch (JacksonException | MeteredJson.LimitException staysText) {
                // No tree of it will be kept.
            }
        }
    }

    private void applyToProperties(JsonNode schema, ObjectNode object) {
        for (String name : List.copyOf(object.propertyNames())) {
            JsonNode property = Schemas.property(schema, name);
            JsonNode value = object.get(name);
            if (meansAbsent(property, value) && !Schemas.requires(schema, name)) {
                object.remove(name);
            } else {
                object.set(name, coerce(property, value));
            }
        }
    }

    private static boolean meansAbsent(JsonNode schema, JsonNode value) {
        if (!schema.has("type")) {
            return isUnion(schema)
                    && Alternatives.of(schema).valueStream().allMatch(alternative -> meansAbsent(alternative, value));
        }
        if (value.isNull()) {
            return !Schemas.allows(schema, "null");
        }
        return value.isString()
                && value.stringValue().isEmpty()
                && !isFreeText(schema)
                && !Schemas.values(schema).contains(value);
    }

    private static boolean isFreeText(JsonNode schema) {
        return Schemas.allows(schema, "string")
                && !schema.has("enum")
                && !schema.has("const")
                && !schema.has("pattern")
                && schema.path("minLength").asInt(0) == 0;
    }

    private JsonNode unquoted(JsonNode quoted) {
        String text = quoted.stringValue().strip();
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return BooleanNode.valueOf(Boolean.parseBoolean(text));
        }
        try {
            return text.isEmpty() ? quoted : quotedJson.read(text);
        } catch (JacksonException | NumberFormatException notJson) {
            return quoted;
        }
    }
}
