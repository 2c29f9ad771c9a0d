package dev.chartermcp.codegen.description;

import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Source;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads one level of a description's schema as JSON Schema 2020-12 would put it. The same schema is read the same. */
final class SchemaReading implements UnaryOperator<Source> {
    /** Keywords that hold no schema, or several, so that a reference in their place is not a schema's own. */
    private static final List<String> MAY_BE_MOVED =
            List.of("properties", "required", "enum", "description", "example", "allOf", "anyOf", "oneOf");

    private final Parts parts;
    private final Subtypes subtypes;
    private final IdentityHashMap<Source, Source> read = new IdentityHashMap<>();

    SchemaReading(References references, Subtypes subtypes) {
        this.subtypes = subtypes;
        parts = new Parts(references);
    }

    @Override
    public Source apply(Source written) {
        return read.computeIfAbsent(written, this::upgraded);
    }

    private Source upgraded(Source written) {
        Source schema = subtypes.spelledOut(written);
        for (String keyword : MAY_BE_MOVED) {
            if (schema.get(keyword).isReference()) {
                schema = schema.changing(keyword, parts::followed);
            }
        }
        if (schema.get("type").text().equals("file")) {
            schema = schema.with("type", "string").with("format", "binary");
        }
        if (!schema.get("items").elements().isEmpty()) {
            schema = withoutTuple(schema);
        }
        if (schema.has("x-nullable")) {
            schema = schema.with("nullable", schema.get("x-nullable"));
        }
        if (schema.has("x-example") && !schema.has("example")) {
            schema = schema.with("example", schema.get("x-example"));
        }
        if (!schema.has("additionalProperties")) {
            schema = schema.with("additionalProperties", schema.get("unevaluatedProperties"));
        }
        // Beside a reference in a description, properties add to those of its target.
        if (schema.has("$ref") && !schema.has("allOf") && (schema.has("properties") || schema.has("required"))) {
            Source ref = schema.keeping((keyword, value) -> keyword.equals("$ref"));
            schema = schema.without("$ref").with("allOf", Source.array(List.of(ref), ref.at()));
        }
        return schema;
    }

    /** A list of schemas in {@code items} is older JSON Schema. Without a type, its authors mean alternatives by it. */
    private static Source withoutTuple(Source schema) {
        Source tuple = schema.get("items");
        Source anything = Source.empty(tuple);
        if (schema.has("type") || schema.has("anyOf")) {
            return schema.with("items", anything.with("anyOf", tuple));
        }
        return schema.without("items")
                .with(
                        "anyOf",
                        Source.array(
                                Stream.concat(tuple.elements().stream(), Stream.of(anything))
                                        .toList(),
                                tuple.at()));
    }
}
