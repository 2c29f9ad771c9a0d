package dev.chartermcp.common.schema;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.vocabulary.Vocabulary;
import dev.chartermcp.common.Nearest;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** A JSON Schema, compiled once, whose findings are written for whoever has to correct the value. */
public final class SchemaCheck {
    /** Descriptions, and keywords of our own such as {@code x-secret}, are notes. Visiting them would only cost time. */
    private static final Dialect DIALECT = Dialect.builder(Dialects.getDraft202012())
            .vocabularies(vocabularies -> vocabularies.remove(Vocabulary.DRAFT_2020_12_META_DATA.getId()))
            .unknownKeywordFactory((keyword, context) -> null)
            .build();

    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            DIALECT,
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().locale(Locale.ENGLISH).build()));

    private final JsonNode source;
    private final ShapeCheck shape;
    private final Schema compiled;
    private final ExecutionConfig config;

    /** Compiles a schema in which every {@code $ref} is already inlined. */
    public SchemaCheck(JsonNode schema) {
        source = schema;
        shape = new ShapeCheck(schema);
        compiled = REGISTRY.getSchema(schema);
        compiled.initializeValidators();
        config = compiled.createExecutionContext().getExecutionConfig();
    }

    /** The first 200 problems with {@code value}; empty if it conforms. */
    public List<SchemaProblem> problems(JsonNode value) {
        if (shape.surelyAccepts(value)) {
            return List.of();
        }
        List<Error> errors = FirstErrors.in(value, compiled, config);
        return errors.isEmpty()
                ? List.of()
                : errors.stream().map(this::explain).distinct().toList();
    }

    private SchemaProblem explain(Error error) {
        String keyword = error.getKeyword();
        String path = dotted(error.getInstanceLocation());
        JsonNode schema = schemaAt(error.getEvaluationPath().getParent());
        if (keyword.equals("required") || keyword.equals("additionalProperties")) {
            String name = error.getProperty();
            String field = path.isEmpty() ? name : path + "." + name;
            JsonNode known = schema.path("properties");
            String message = keyword.equals("required")
                    ? "%s is required: %s.".formatted(field, Accepted.by(known.path(name)))
                    : "%s is not a known field. %s".formatted(field, Nearest.didYouMean(name, known.propertyNames()));
            return new SchemaProblem(field, keyword, message.strip());
        }
        String subject = path.isEmpty() ? "The value" : path;
        String message = Accepted.KEYWORDS.contains(keyword)
                ? "%s must be %s.".formatted(subject, Accepted.by(schema))
                : "%s is not valid: %s.".formatted(subject, error.getMessage());
        return new SchemaProblem(path, keyword, message);
    }

    private JsonNode schemaAt(NodePath path) {
        JsonNode schema = source;
        for (int i = 0; i < path.getNameCount(); i++) {
            schema = path.getElement(i) instanceof Integer index ? schema.path(index) : schema.path(path.getName(i));
        }
        return schema;
    }

    private static String dotted(NodePath path) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < path.getNameCount(); i++) {
            if (path.getElement(i) instanceof Integer index) {
                text.append('[').append(index).append(']');
            } else {
                text.append(i == 0 ? "" : ".").append(path.getName(i));
            }
        }
        return text.toString();
    }
}
