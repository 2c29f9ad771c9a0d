package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.lint.SchemaSense;
import dev.chartermcp.codegen.lint.Values;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a schema from any OpenAPI 3.0 or 3.1 document in the terms that contracts use. */
final class Dialect {

    private final boolean isReply;
    private final Consumer<Diagnostic> notes;

    private Dialect(boolean isReply, Consumer<Diagnostic> notes) {
        this.isReply = isReply;
        this.notes = notes;
    }

    static Dialect ofRequests(Consumer<Diagnostic> notes) {
        return new Dialect(/* isReply= */ false, notes);
    }

    static Dialect ofReplies(Consumer<Diagnostic> notes) {
        return new Dialect(/* isReply= */ true, notes);
    }

    /** For a schema that stands for a whole value, where a condition need not say what type it is. */
    Schema value(Schema foreign) {
        Schema schema = condition(foreign);
        if (schema.is("array") && !schema.has(Applicator.ITEMS)) {
            schema = schema.with(Applicator.ITEMS, Map.of(Schema.ONLY, Schema.anyJson(schema.name(), schema.at())));
        }
        return schema.types().size() == 1
                ? schema
                : schema.edit(keywords -> keywords.put(Marks.ANY_JSON, true).remove("type"));
    }

    private Schema condition(Schema foreign) {
        Schema whole = withoutNullAlternative(foreign);
        Schema typed = whole.edit(keywords -> {
            // What no contract may say, and marks, which another document may mean otherwise.
            keywords.remove(keywords.propertyNames().stream()
                    .filter(keyword -> keyword.startsWith("x-"))
                    .toList());
            upgradeBound(keywords, "exclusiveMinimum", "minimum");
            upgradeBound(keywords, "exclusiveMaximum", "maximum");
            inferType(whole, keywords);
            if (whole.marked("nullable") && keywords.path("type").isString()) {
                keywords.set("type", Json.array().add(keywords.get("type")).add("null"));
                if (keywords.get("enum") instanceof ArrayNode choices
                        && choices.valueStream().noneMatch(JsonNode::isNull)) {
                    choices.addNull();
                }
            }
            dropUnsound(keywords, whole.at());
        });
        Schema directed = isReply
                ? typed.notRequiring(property -> property.marked("writeOnly"))
                : typed.without(property -> property.marked("readOnly"));
        Schema schema = directed.named(typed.name() + suffix(typed))
                .keeping(applicator -> applicator != Applicator.PROPERTIES || typed.is("object"))
                .keeping(applicator -> applicator.form() != Applicator.Form.LIST
                        || !typed.all(applicator).isEmpty())
                .mapParts((applicator, part) ->
                        Applicator.STRUCTURAL.contains(applicator) ? value(part) : condition(part));
        // Alternatives in published documents often overlap, or add properties to those listed beside them.
        Schema loosened = withSecretsMarked(schema, typed).withOverlappingAlternatives();
        boolean listsAll = !loosened.has(Applicator.ANY_OF)
                && !loosened.has(Applicator.ALL_OF)
                && loosened.properties().keySet().containsAll(loosened.names("required"))
                && !loosened.properties().isEmpty();
        return loosened.edit(keywords -> {
            if (loosened.has(Applicator.PROPERTIES) && !listsAll && !loosened.has(Applicator.ADDITIONAL_PROPERTIES)) {
                keywords.put("additionalProperties", true);
            }
            if (keywords.has("default")
                    && !Values.problems(Direction.strict(loosened), keywords.get("default"))
                            .isEmpty()) {
                keywords.remove("default");
            }
        });
    }

    /** An object with a property that belongs to the other direction, at any depth, is another shape in this one. */
    private String suffix(Schema schema) {
        String foreignMark = isReply ? "writeOnly" : "readOnly";
        boolean differs = schema.everyPart()
                .anyMatch(
                        part -> part.properties().values().stream().anyMatch(property -> property.marked(foreignMark)));
        return !differs ? "" : isReply ? "Reply" : "Request";
    }

    /** A write-only property is marked, not left out: replies are open, so one that the backend sent would pass. */
    private Schema withSecretsMarked(Schema object, Schema foreign) {
        if (!object.has(Applicator.PROPERTIES)) {
            return object;
        }
        Map<String, Schema> properties = new LinkedHashMap<>(object.properties());
        Set<String> siblings = foreign.properties().keySet();
        foreign.properties().forEach((name, written) -> {
            if (isReply
                    ? SecretFields.isSecretInReply(name, written, siblings)
                    : SecretFields.isCredential(name, written, siblings)) {
                properties.computeIfPresent(name, (same, property) -> Secrets.marked(property));
            }
        });
        return object.with(Applicator.PROPERTIES, properties);
    }

    private void dropUnsound(ObjectNode keywords, Location at) {
        for (String keyword : List.copyOf(keywords.propertyNames())) {
            JsonNode value = keywords.get(keyword);
            if (!isSound(keyword, value)) {
                keywords.remove(keyword);
                // Flags in these places are older OpenAPI, and nothing is lost with them.
                if (!value.isBoolean() && !value.isNull() && MetaSchema.SCHEMA.knows(keyword)) {
                    notes.accept(
                            new Diagnostic(at, Rule.INVALID_SCHEMA, "%s cannot be %s.".formatted(keyword, value), ""));
                }
            }
        }
    }

    /** "This or null" is a nullable this. */
    private static Schema withoutNullAlternative(Schema schema) {
        for (Applicator applicator : Applicator.ALTERNATIVES) {
            Collection<Schema> all = schema.all(applicator).values();
            List<Schema> others = all.stream()
                    .filter(each -> !each.names("type").equals(List.of("null")))
                    .toList();
            if (others.size() == 1 && schema.parts().size() == 1) {
                return withoutNullAlternative(others.get(0)
                        .edit(keywords -> keywords.setAll(schema.keywords())
                                .put("nullable", all.size() > 1 || schema.marked("nullable"))));
            }
        }
        return schema;
    }

    private static void inferType(Schema schema, ObjectNode keywords) {
        if (schema.has(Applicator.PROPERTIES) || schema.has(Applicator.ADDITIONAL_PROPERTIES)) {
            keywords.putIfAbsent("type", keywords.stringNode("object"));
        } else if (schema.has(Applicator.ITEMS)) {
            keywords.putIfAbsent("type", keywords.stringNode("array"));
        } else if (keywords.has("enum") && schema.get("enum").valueStream().allMatch(JsonNode::isString)) {
            keywords.putIfAbsent("type", keywords.stringNode("string"));
        }
    }

    /** OpenAPI 3.0 says that a bound is exclusive with a flag. */
    private static void upgradeBound(ObjectNode keywords, String exclusive, String inclusive) {
        if (keywords.path(exclusive).booleanValue(false) && keywords.has(inclusive)) {
            keywords.set(exclusive, keywords.remove(inclusive));
        }
    }

    private static boolean isSound(String keyword, JsonNode value) {
        return MetaSchema.SCHEMA.accepts(Json.object().set(keyword, value))
                && !(keyword.equals("pattern")
                        && SchemaSense.faultIn(value.asString()).isPresent());
    }
}
