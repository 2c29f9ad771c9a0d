package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.SchemaSense;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Brings the keywords of one level of a foreign schema to what JSON Schema 2020-12, and a contract, allow. */
final class Keywords {
    /** Without the marks, which another document may mean otherwise. */
    private static final Set<String> KNOWN =
            Json.MAPPER.readTree(MetaSchema.SCHEMA.text()).path("properties").propertyNames().stream()
                    .filter(keyword -> !keyword.startsWith("x-"))
                    .collect(Collectors.toUnmodifiableSet());

    private Keywords() {}

    /** {@code notes} hears of each keyword that is left out because its value is forbidden. */
    static Schema upgraded(Schema foreign, Consumer<Diagnostic> notes) {
        return withChoicesOnItems(foreign).edit(keywords -> {
            upgradeBound(keywords, "exclusiveMinimum", "minimum");
            upgradeBound(keywords, "exclusiveMaximum", "maximum");
            for (String list : List.of("enum", "required", "type")) {
                if (keywords.get(list) instanceof ArrayNode values) {
                    values.valueStream().distinct().forEach(keywords.putArray(list)::add);
                }
            }
            inferType(foreign, keywords);
            if (foreign.is("string") && keywords.get("enum") instanceof ArrayNode choices) {
                // YAML reads an unquoted 1 or true as no string, and then nothing would fit.
                ArrayNode texts = keywords.putArray("enum");
                choices.forEach(choice -> texts.add(
                        choice.isNumber() || choice.isBoolean() ? StringNode.valueOf(choice.asString()) : choice));
            }
            if (foreign.marked("nullable")) {
                allowNull(keywords);
            }
            keywords.retain(KNOWN);
            if (keywords.has("pattern") || !MetaSchema.SCHEMA.accepts(keywords)) {
                dropUnsound(keywords, foreign.at(), notes);
            }
        });
    }

    /** Descriptions often list a list's choices on the list, which no list could then equal. */
    private static Schema withChoicesOnItems(Schema schema) {
        List<JsonNode> choices = schema.is("array") ? Unions.valuesOf(schema) : List.of();
        if (choices.isEmpty() || choices.stream().anyMatch(JsonNode::isArray)) {
            return schema;
        }
        Schema items = schema.oneOrAny(Applicator.ITEMS)
                .edit(keywords -> keywords.putIfAbsent("enum", Json.array().addAll(choices)));
        return schema.edit(keywords -> keywords.remove(List.of("enum", "const")))
                .with(Applicator.ITEMS, Map.of(Schema.ONLY, items));
    }

    /** OpenAPI 3.0 says that a bound is exclusive with a flag. */
    private static void upgradeBound(ObjectNode keywords, String exclusive, String inclusive) {
        if (keywords.path(exclusive).booleanValue(false) && keywords.has(inclusive)) {
            keywords.set(exclusive, keywords.remove(inclusive));
        }
    }

    private static void inferType(Schema schema, ObjectNode keywords) {
        if (keywords.has("type")) {
            return;
        }
        if (schema.has(Applicator.PROPERTIES) || schema.has(Applicator.ADDITIONAL_PROPERTIES)) {
            keywords.put("type", "object");
        } else if (schema.has(Applicator.ITEMS)) {
            keywords.put("type", "array");
        } else {
            List<JsonNode> values = Unions.valuesOf(schema);
            if (!values.isEmpty() && values.stream().allMatch(JsonNode::isString)) {
                keywords.put("type", "string");
            } else if (!values.isEmpty() && values.stream().allMatch(JsonNode::isBoolean)) {
                keywords.put("type", "boolean");
            } else if (!values.isEmpty() && values.stream().allMatch(JsonNode::isIntegralNumber)) {
                keywords.put("type", "integer");
            }
            if (keywords.has("type") && schema.get("enum").valueStream().anyMatch(JsonNode::isNull)) {
                allowNull(keywords);
            }
        }
    }

    private static void allowNull(ObjectNode keywords) {
        if (keywords.has("type") && !Schemas.holds(keywords.get("type"), "null")) {
            Unions.allowNull(keywords);
        }
    }

    private static void dropUnsound(ObjectNode keywords, Location at, Consumer<Diagnostic> notes) {
        for (String keyword : List.copyOf(keywords.propertyNames())) {
            JsonNode value = keywords.get(keyword);
            // Flags in these places are older OpenAPI, and nothing is lost with them.
            boolean isOlder = value.isBoolean() && (keyword.equals("required") || keyword.startsWith("exclusive"));
            if (isOlder || !isSound(keyword, value)) {
                keywords.remove(keyword);
                if (!isOlder && !value.isNull() && !value.equals(BooleanNode.TRUE)) {
                    String shown = StringUtils.abbreviate(value.toString(), 80);
                    notes.accept(
                            new Diagnostic(at, Rule.INVALID_SCHEMA, "%s cannot be %s.".formatted(keyword, shown), ""));
                }
            }
        }
    }

    private static boolean isSound(String keyword, JsonNode value) {
        return MetaSchema.SCHEMA.accepts(Json.object().set(keyword, value))
                && !(keyword.equals("pattern")
                        && SchemaSense.faultIn(value.asString()).isPresent());
    }
}
