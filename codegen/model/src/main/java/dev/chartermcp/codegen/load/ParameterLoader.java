package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding.Place;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads one parameter, and fills in what OpenAPI assumes of how it is written.
 *
 * @param repairs present for someone else's document
 */
record ParameterLoader(
        Source source, Findings findings, @Nullable Consumer<String> repairs) {
    /** OpenAPI 3.2's whole query string. As a form, it is an object whose fields are the query's pairs. */
    private static final String WHOLE_QUERY = "querystring";

    private static final Map<String, Place> PLACES = Map.of(
            "path",
            Place.PATH,
            "query",
            Place.QUERY,
            "header",
            Place.HEADER,
            "cookie",
            Place.COOKIE,
            WHOLE_QUERY,
            Place.QUERY);

    Optional<Parameter> load(Resolver resolver, String operationId) {
        String name = source.get("name").text();
        String in = source.get("in").text();
        Place place = PLACES.get(in);
        if (place == null) {
            return refuse(
                    "is not in the path, the query, a header or a cookie",
                    "Set \"in\" to path, query, header or cookie. A body goes in requestBody.");
        }
        if (name.isEmpty()) {
            return refuse("has no name", "Give it one.");
        }
        if ((place == Place.HEADER || place == Place.COOKIE)
                && !OperationContract.TOKEN.matcher(name).matches()) {
            return refuse("has a name that no %s can have".formatted(in), "Keep to letters, digits and _ . -");
        }
        Map<String, Source> content =
                source.has("schema") ? Map.of() : source.get("content").fields();
        boolean isUndescribed = !source.has("schema") && content.isEmpty();
        if (content.size() > 1) {
            return refuse("has several media types", "Keep the one that is to be sent.");
        }
        if (isUndescribed) {
            if (repairs == null) {
                return refuse("has no schema", "Give it one, or else content with one media type.");
            }
            repairs.accept("The parameter \"%s\" has no schema. It is taken for text.".formatted(name));
        }
        String mediaType = content.keySet().stream().findFirst().orElse(null);
        Source described = mediaType == null ? source : source.get("content").get(mediaType);
        if (in.equals(WHOLE_QUERY)) {
            if (mediaType == null || MediaKind.of(mediaType) != MediaKind.FORM) {
                return refuse("is a whole query string, but no form", "Declare a parameter for each of its parts.");
            }
            mediaType = null;
        }
        Schema schema = (isUndescribed
                        ? Parameter.anyText(name, source.at())
                        : Media.schema(described, operationId + " " + name, resolver))
                .edit(keywords -> source.get("description")
                        .value()
                        .asOptional()
                        .filter(JsonNode::isString)
                        .ifPresent(text -> keywords.set("description", text)));
        Optional<Styles.Written> style = Styles.read(source, place);
        if (style.isEmpty()) {
            return refuse(
                    "has the style \"%s\", which a %s parameter cannot have"
                            .formatted(source.get("style").text(), in),
                    Styles.hintFor(place));
        }
        return Optional.of(new Parameter(
                name,
                place,
                place == Place.PATH || source.get("required").isTrue(),
                schema,
                style.get().style(),
                style.get().explode(),
                style.get().allowReserved(),
                mediaType));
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
