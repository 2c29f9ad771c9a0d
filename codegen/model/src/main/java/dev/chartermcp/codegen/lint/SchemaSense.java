package dev.chartermcp.codegen.lint;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Checks each schema for keywords that are well-formed but cannot mean what their author meant. */
public final class SchemaSense {
    private static final Map<String, String> RANGES = Map.of(
            "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties");

    private static final Set<String> CHECKED = Sets.union(
                    RANGES.keySet(), Set.of(Marks.MODES, "default", "pattern", "required"))
            .immutableCopy();

    private SchemaSense() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        Set<Map.Entry<Location, ObjectNode>> seen = new HashSet<>();
        Schema.everyPartOf(Stream.of(
                                catalogue.shapes().stream(),
                                catalogue.tools().stream().flatMap(ToolContract::schemas),
                                catalogue.nodes().stream().map(NodeContract::config),
                                catalogue.operations().stream().flatMap(OperationContract::schemas))
                        .flatMap(roots -> roots))
                .filter(schema ->
                        !Collections.disjoint(CHECKED, schema.keywords().propertyNames())
                                || schema.has(Applicator.PATTERN_PROPERTIES))
                .filter(schema -> seen.add(Map.entry(schema.at(), schema.keywords())))
                .forEach(schema -> {
                    schema.names(Marks.MODES)
                            .forEach(mode -> findings.requireKnown(
                                    schema.at(),
                                    "mode",
                                    mode,
                                    catalogue.manifest().modes()));
                    checkKeywords(schema, findings);
                    schema.get("default")
                            .asOptional()
                            .ifPresent(value -> Values.problems(Direction.strict(schema), value)
                                    .forEach(problem -> findings.add(
                                            schema.at(),
                                            Rule.DEFAULT,
                                            "The default does not fit. " + problem.message(),
                                            "Correct the default, or the schema.")));
                });
    }

    private static void checkKeywords(Schema schema, Findings findings) {
        RANGES.forEach((low, high) -> {
            if (schema.get(low).isNumber()
                    && schema.get(high).isNumber()
                    && schema.get(low).decimalValue().compareTo(schema.get(high).decimalValue()) > 0) {
                findings.add(
                        schema.at(),
                        Rule.INVALID_SCHEMA,
                        "%s is above %s, so nothing fits.".formatted(low, high),
                        "Swap or correct them.");
            }
        });
        Stream.concat(schema.names("pattern").stream(), schema.all(Applicator.PATTERN_PROPERTIES).keySet().stream())
                .flatMap(pattern -> faultIn(pattern).stream())
                .forEach(fault -> findings.add(
                        schema.at(),
                        Rule.INVALID_SCHEMA,
                        "The pattern is not a regular expression: %s.".formatted(fault),
                        "Escape what is meant literally."));
        if (schema.is("object")
                && schema.has(Applicator.PROPERTIES)
                && Direction.strict(schema).isClosed()) {
            schema.names("required")
                    .forEach(name -> findings.requireKnown(
                            schema.at(), "property", name, schema.properties().keySet()));
        }
    }

    public static Optional<String> faultIn(String pattern) {
        try {
            Pattern.compile(pattern);
            return Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of(e.getDescription());
        }
    }
}
