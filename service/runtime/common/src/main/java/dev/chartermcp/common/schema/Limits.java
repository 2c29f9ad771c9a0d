package dev.chartermcp.common.schema;

import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeType;

/** Quick tests for a {@link ShapeCheck}. Each passes only values that surely meet its keyword. */
final class Limits {
    private static final Pattern LINE_END = Pattern.compile("\\R");

    private Limits() {}

    /** Null if only the validator can judge {@code keyword}. */
    static @Nullable Predicate<JsonNode> of(String keyword, JsonNode schema) {
        JsonNode limit = schema.path(keyword);
        return switch (keyword) {
            case "const" -> value -> value.isValueNode() && value.equals(limit);
            case "enum" -> oneOf(limit);
            case "minimum" -> bound(limit, order -> order >= 0);
            case "maximum" -> bound(limit, order -> order <= 0);
            case "exclusiveMinimum" -> bound(limit, order -> order > 0);
            case "exclusiveMaximum" -> bound(limit, order -> order < 0);
            case "minLength" -> size(JsonNodeType.STRING, limit, order -> order >= 0);
            case "maxLength" -> size(JsonNodeType.STRING, limit, order -> order <= 0);
            case "minItems" -> size(JsonNodeType.ARRAY, limit, order -> order >= 0);
            case "maxItems" -> size(JsonNodeType.ARRAY, limit, order -> order <= 0);
            case "minProperties" -> size(JsonNodeType.OBJECT, limit, order -> order >= 0);
            case "maxProperties" -> size(JsonNodeType.OBJECT, limit, order -> order <= 0);
            case "pattern" -> matching(limit);
            case "uniqueItems" -> value -> !value.isArray() || hasDistinctTexts(value);
            case "dependentRequired" -> value -> hasDependents(value, limit);
            case "anyOf" -> anyOf(limit);
            // What meets both outcomes need not be asked which is its own.
            case "if" -> value -> true;
            case "then", "else" -> new ShapeCheck(limit)::surelyAccepts;
            default -> null;
        };
    }

    private static Predicate<JsonNode> oneOf(JsonNode choices) {
        Set<JsonNode> allowed = new HashSet<>(choices.values());
        return value -> value.isValueNode() && allowed.contains(value);
    }

    private static Predicate<JsonNode> bound(JsonNode limit, IntPredicate holds) {
        return value -> !value.isNumber()
                || (limit.isNumber()
                        && (value.isIntegralNumber() || value.isBigDecimal())
                        && holds.test(value.decimalValue().compareTo(limit.decimalValue())));
    }

    private static Predicate<JsonNode> size(JsonNodeType type, JsonNode limit, IntPredicate holds) {
        return value -> value.getNodeType() != type
                || (limit.isInt() && holds.test(Integer.compare(sizeOf(value), limit.intValue())));
    }

    private static int sizeOf(JsonNode value) {
        return value.isString()
                ? value.stringValue().codePointCount(0, value.stringValue().length())
                : value.size();
    }

    /** Dialects differ over what {@code $} means before a line's end, so such a text is the validator's to judge. */
    private static @Nullable Predicate<JsonNode> matching(JsonNode pattern) {
        try {
            Pattern compiled = Pattern.compile(pattern.asString());
            return value -> !value.isString()
                    || (!LINE_END.matcher(value.stringValue()).find()
                            && compiled.matcher(value.stringValue()).find());
        } catch (PatternSyntaxException e) {
            return null;
        }
    }

    private static boolean hasDistinctTexts(JsonNode array) {
        Set<String> seen = new HashSet<>();
        return array.valueStream().allMatch(item -> item.isString() && seen.add(item.stringValue()));
    }

    private static boolean hasDependents(JsonNode value, JsonNode dependents) {
        return dependents
                .propertyStream()
                .filter(each -> value.has(each.getKey()))
                .allMatch(each -> each.getValue().valueStream().allMatch(name -> value.has(name.asString())));
    }

    private static Predicate<JsonNode> anyOf(JsonNode alternatives) {
        ShapeCheck[] checks = alternatives.valueStream().map(ShapeCheck::new).toArray(ShapeCheck[]::new);
        return value -> {
            for (ShapeCheck check : checks) {
                if (check.surelyAccepts(value)) {
                    return true;
                }
            }
            return false;
        };
    }
}
