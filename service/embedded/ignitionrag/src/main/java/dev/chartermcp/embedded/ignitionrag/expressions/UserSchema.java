package dev.chartermcp.embedded.ignitionrag.expressions;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.Coercion;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON Schema that a user wrote into a node's config. */
public final class UserSchema {
    private static final String META_SCHEMA = "https://json-schema.org/draft/2020-12/schema";

    /** A reference could make the validator fetch a URL or recurse for ever, and Java's patterns can take for ever. */
    private static final List<String> REFUSED = List.of("$ref", "$dynamicRef", "$id", "pattern", "patternProperties");

    private static final SchemaCheck WELL_FORMED = new SchemaCheck(Json.object().put("$ref", META_SCHEMA));

    private final ObjectNode schema;

    /** Throws an {@link ApiException} unless {@code source} is a usable schema of an object. */
    public UserSchema(ObjectNode source) {
        schema = source.deepCopy();
        refuseKeywords(schema);
        if (!Schemas.allows(schema, "object")) {
            throw invalid("its type must be object.");
        }
        WELL_FORMED.problems(schema).stream().findFirst().ifPresent(problem -> {
            throw invalid(problem.path() + " is not what JSON Schema allows there.");
        });
    }

    public ObjectNode json() {
        return schema;
    }

    /** A copy of {@code arguments} in the types that the schema wants, or an {@link ApiException} naming each problem. */
    public ObjectNode accept(ObjectNode arguments) {
        ObjectNode converted = arguments.deepCopy();
        Coercion.apply(schema, converted);
        List<SchemaProblem> problems = new SchemaCheck(schema).problems(converted);
        if (!problems.isEmpty()) {
            throw NodeFailure.because(
                    "INVALID_ARGUMENTS",
                    problems.stream().map(SchemaProblem::message).collect(joining(" ")));
        }
        return converted;
    }

    /** Also drops {@code $schema}, which names a document to load. */
    private static void refuseKeywords(JsonNode schema) {
        if (schema instanceof ObjectNode object) {
            object.remove("$schema");
            REFUSED.stream().filter(object::has).findFirst().ifPresent(keyword -> {
                throw invalid("it uses %s, which is not supported here.".formatted(keyword));
            });
            // The keys of "properties" are the user's own names, and no keywords.
            object.forEachEntry(
                    (keyword, value) -> (keyword.equals("properties") ? value.valueStream() : Stream.of(value))
                            .forEach(UserSchema::refuseKeywords));
        } else {
            schema.forEach(UserSchema::refuseKeywords);
        }
    }

    private static ApiException invalid(String reason) {
        return NodeFailure.because("INVALID_SCHEMA", "The schema cannot be used: " + reason);
    }
}
