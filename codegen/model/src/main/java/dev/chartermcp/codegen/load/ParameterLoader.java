package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads one parameter. The server sends a value as text, and an array in a query by repeating its name. */
record ParameterLoader(Source source, Findings findings) {
    private static final Set<String> PLACES = Set.of("path", "query", "header");

    Optional<Parameter> load(Resolver resolver, String operationId) {
        String name = source.get("name").text();
        String in = source.get("in").text();
        if (!PLACES.contains(in)) {
            return refuse("is not in the path, the query or a header", "Set \"in\" to path, query or header.");
        }
        if (!name.matches(in.equals("header") ? "[\\w.-]+" : "[\\w.$\\[\\]<>:-]+")) {
            return refuse("has no plain name", "Keep to letters, digits and _ . -");
        }
        if (!source.has("schema")) {
            return refuse("has no schema", "Give it one, in place of content.");
        }
        Schema schema = resolver.resolve(source.get("schema"), Names.type(operationId + " " + name))
                .edit(keywords -> source.get("description")
                        .value()
                        .asOptional()
                        .filter(JsonNode::isString)
                        .ifPresent(text -> keywords.set("description", text)));
        String style = source.get("style").text();
        if (schema.everyPart().anyMatch(part -> part.is("object") || part.has(Applicator.PROPERTIES))
                || !Set.of("", "form", "simple").contains(style)) {
            return refuse(
                    "is an object, or has a style that is not form or simple", "Declare a parameter for each value.");
        }
        boolean repeats = in.equals("query") && source.get("explode").value().booleanValue(true);
        Binding.Place place = Binding.Place.valueOf(in.toUpperCase(Locale.ROOT));
        boolean required = place == Binding.Place.PATH || source.get("required").isTrue();
        return Optional.of(
                new Parameter(name, place, required, schema.is("array") && !repeats ? joined(schema) : schema));
    }

    /** An array that travels as one value is, to whoever sends it, a string. */
    private static Schema joined(Schema array) {
        ObjectNode keywords = Json.object()
                .put("type", "string")
                .put("description", (array.description() + " Separate values with commas.").strip());
        return new Schema(array.name(), array.at(), keywords, Map.of());
    }

    private Optional<Parameter> refuse(String reason, String hint) {
        findings.add(
                source.at(),
                Rule.OPENAPI,
                "The parameter \"%s\" %s.".formatted(source.get("name").text(), reason),
                hint);
        return Optional.empty();
    }
}
