package dev.chartermcp.codegen.description;

import static dev.chartermcp.codegen.load.OperationLoader.OTHER_METHODS;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Source;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes one document of a description, whatever its dialect and however it is split. */
final class Normaliser {
    private static final Set<String> METHODS =
            Set.of("get", "put", "post", "delete", "patch", "head", "options", "trace", "query");

    private final Parts parts;
    private final Map<String, String> skipped;
    private final Findings notes;
    private final Map<String, Source> paths = new LinkedHashMap<>();

    Normaliser(References references, Map<String, String> skipped, Findings notes) {
        parts = new Parts(references);
        this.skipped = skipped;
        this.notes = notes;
    }

    /** {@code shown} names the description in messages, and {@code url} is where it was fetched from. */
    Source document(String shown, Source written, @Nullable URI url) {
        boolean isSwagger = isSwagger(shown, written);
        Source document = parts.withFields(written)
                .changing("info", parts::withFields)
                .changing("tags", tags -> parts.each(tags, parts::withFields))
                .changing("servers", parts::withFields)
                .changing("securityDefinitions", parts::withFields)
                .changing(
                        "components",
                        components -> parts.withFields(components).changing("securitySchemes", parts::withFields));
        Swagger swagger = new Swagger(document, parts);
        // Azure keeps the paths that have a query apart.
        for (Source group : List.of(document.get("paths"), document.get("x-ms-paths"))) {
            parts.faultIn(group).ifPresent(fault -> {
                throw new MalformedDescriptionException(fault.toText());
            });
            group.fields().forEach((path, item) -> {
                if (!path.startsWith("x-") && isSound(path, item)) {
                    addPath(path, parts.withFields(item), isSwagger ? swagger::operation : UnaryOperator.identity());
                }
            });
        }
        return (isSwagger ? swagger.document(url) : document)
                .with("openapi", "3.1.0")
                .with("paths", Source.object(paths, document.get("paths").at()));
    }

    private static boolean isSwagger(String shown, Source written) {
        String openApi = written.get("openapi").text().strip();
        String swagger = written.get("swagger").text().strip();
        if (openApi.matches("3(\\.[012](\\..*)?)?")) {
            return false;
        }
        if (swagger.matches("2(\\.0){0,2}")) {
            return true;
        }
        throw new MisuseException(Diagnostic.oneLine("%s is not Swagger 2.0 or OpenAPI 3.0, 3.1 or 3.2: %s."
                .formatted(
                        shown,
                        (openApi + swagger).isEmpty()
                                ? "it has no \"openapi\" or \"swagger\" field"
                                : "its version is " + StringUtils.abbreviate(openApi + swagger, 20))));
    }

    private void addPath(String path, Source item, UnaryOperator<Source> upgrade) {
        Map<String, Source> operations = new LinkedHashMap<>(Maps.filterKeys(item.fields(), METHODS::contains));
        operations.putAll(parts.withFields(item.get(OTHER_METHODS)).fields());
        operations.forEach((method, written) -> {
            String label = method.toUpperCase(Locale.ROOT) + " " + path;
            if (!isSound(label, written)) {
                return;
            }
            Source operation = parts.withFields(written);
            if (Stream.of(item.get("parameters"), operation.get("parameters"), operation.get("responses"))
                    .allMatch(list -> isSound(label, list))) {
                PlainPath plain = PlainPath.of(path, upgrade.apply(inheriting(operation, item)));
                plain.notes().forEach(notes::add);
                add(plain.path(), method, withContentFollowed(plain.operation()), item);
            }
        });
    }

    private boolean isSound(String label, Source part) {
        Optional<Diagnostic> fault = parts.faultIn(part);
        fault.ifPresent(problem -> skipped.put(label, problem.asReason()));
        return fault.isEmpty();
    }

    /** With the servers and parameters of its path item. */
    private Source inheriting(Source operation, Source item) {
        Map<Object, Source> parameters = new LinkedHashMap<>();
        for (Source owner : List.of(item, operation)) {
            for (Source parameter : parts.withFields(owner.get("parameters")).elements()) {
                parameters.put(
                        Stream.of("$ref", "in", "name")
                                .map(key -> parameter.get(key).text())
                                .toList(),
                        parameter);
            }
        }
        return operation
                .with("servers", parts.withFields((operation.has("servers") ? operation : item).get("servers")))
                .with("parameters", Source.array(List.copyOf(parameters.values()), operation.at()));
    }

    private Source withContentFollowed(Source operation) {
        return operation
                .changing("parameters", parameters -> parts.each(parameters, this::withMediaTypes))
                .changing("requestBody", this::withMediaTypes)
                .changing("responses", responses -> parts.each(responses, this::withMediaTypes));
    }

    private Source withMediaTypes(Source owner) {
        return owner.changing("description", parts::followed)
                .changing("headers", parts::followed)
                .changing(
                        "content",
                        content -> parts.each(content, Normaliser::mediaType)
                                // The fault is then met where the schema is, and only if this media type is chosen.
                                .map(media -> media.isReference()
                                        ? Source.object(Map.of("schema", media), media.at())
                                        : media));
    }

    /** A sequence that is described only by its items, such as JSON Lines, travels whole as text. */
    private static Source mediaType(Source media) {
        return media.has("itemSchema") && !media.has("schema")
                ? media.with("schema", Source.empty(media).with("type", "string"))
                : media;
    }

    /** Two paths may have become one, and then a fragment tells their operations apart. */
    private void add(String path, String method, Source operation, Source item) {
        Source empty = Source.empty(item);
        for (int n = 1; ; n++) {
            String key = n == 1 ? path : path + (path.contains("#") ? "-" : "#") + n;
            Source known = paths.getOrDefault(key, empty);
            Source others = known.has(OTHER_METHODS) ? known.get(OTHER_METHODS) : empty;
            if (!known.has(method) && !others.has(method)) {
                paths.put(
                        key,
                        METHODS.contains(method)
                                ? known.with(method, operation)
                                : known.with(OTHER_METHODS, others.with(method, operation)));
                return;
            }
        }
    }
}
