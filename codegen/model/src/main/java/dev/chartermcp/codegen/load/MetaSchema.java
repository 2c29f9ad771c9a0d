package dev.chartermcp.codegen.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.JsonNodeException;
import tools.jackson.databind.node.ObjectNode;

/** The schemas in contracts/meta, which editors and this generator both hold contract files to. */
public enum MetaSchema {
    CATALOGUE,
    TOOL,
    NODE,
    RESOURCE,
    PROMPT,
    COMPLETION,
    TASK,
    VIEW,
    SCHEMA;

    private static final Map<MetaSchema, SchemaCheck> CHECKS = Stream.of(values())
            .collect(Collectors.toUnmodifiableMap(meta -> meta, meta -> new SchemaCheck(meta.oneLevel())));

    public String fileName() {
        return name().toLowerCase(Locale.ROOT) + ".schema.json";
    }

    public String text() {
        try {
            return Resources.toString(
                    Resources.getResource(MetaSchema.class, "/META-INF/charter/meta/" + fileName()), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean allowsName(String name) {
        return problems(Json.object().put("name", name)).stream()
                .noneMatch(problem -> problem.path().equals("name"));
    }

    public boolean accepts(JsonNode value) {
        return problems(value).isEmpty();
    }

    /** Reports every way in which {@code source} departs from this schema, and says whether there was none. */
    boolean check(Source source, Findings findings) {
        List<SchemaProblem> problems = problems(source.value());
        for (SchemaProblem problem : problems) {
            String message = StringUtils.substringBefore(problem.message(), " Did you mean");
            String hint = problem.message().substring(message.length()).strip();
            findings.add(
                    source.find(problem.path()).at(),
                    Rule.META_SCHEMA,
                    message,
                    hint.isEmpty() ? about(problem.path()) : hint);
        }
        return problems.isEmpty();
    }

    /** Fills in every default that this schema declares. */
    JsonNode withDefaults(JsonNode value) {
        JsonNode filled = value.deepCopy();
        fill(oneLevel(), filled);
        return filled;
    }

    private List<SchemaProblem> problems(JsonNode value) {
        try {
            return requireNonNull(CHECKS.get(this)).problems(value);
        } catch (JsonNodeException e) {
            // The validator reads whatever stands in an integer's place as a long.
            return List.of(new SchemaProblem("", "maximum", "A number here is too large."));
        }
    }

    private static void fill(JsonNode schema, JsonNode value) {
        if (value instanceof ObjectNode object) {
            schema.path("properties").forEachEntry((name, property) -> {
                property.optional("default").ifPresent(fallback -> object.putIfAbsent(name, fallback));
                fill(property, object.path(name));
            });
        } else {
            value.forEach(item -> fill(schema.path("items"), item));
        }
    }

    /** The description nearest to {@code path}, which tells an author what belongs there. */
    private String about(String path) {
        JsonNode schema = oneLevel();
        String description = schema.path("description").asString();
        for (String step : StringUtils.split(path, ".[]")) {
            schema = step.matches("\\d+")
                    ? schema.path("items")
                    : schema.path("properties").path(step);
            description = schema.path("description").stringValue(description);
        }
        return description;
    }

    /** Without its references, which all lead to {@link #SCHEMA}: each nested schema is checked as it is resolved. */
    private JsonNode oneLevel() {
        JsonNode schema = Json.MAPPER.readTree(text()).asObject().without("$id");
        dropReferences(schema);
        return schema;
    }

    private static void dropReferences(JsonNode schema) {
        if (schema instanceof ObjectNode object && object.path("$ref").isString()) {
            object.remove("$ref");
        }
        schema.forEach(MetaSchema::dropReferences);
    }
}
