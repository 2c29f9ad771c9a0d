package dev.chartermcp.codegen.description;

import static dev.chartermcp.codegen.source.Source.empty;
import static dev.chartermcp.spi.contract.MediaTypes.BYTES;
import static dev.chartermcp.spi.contract.MediaTypes.FORM;
import static dev.chartermcp.spi.contract.MediaTypes.JSON;

import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;

/**
 * Says in OpenAPI 3's terms what a Swagger 2.0 document says. Schemas stay where they are, so references to them still
 * hold, and everything keeps its place in its file for messages. Swagger's own converter does neither, and loses
 * the {@code collectionFormat} of form fields and headers.
 */
record Swagger(Source written, Parts parts) {
    private static final String MULTIPART = "multipart/form-data";

    /** What belongs to a parameter, where the rest belongs to its schema. */
    private static final Set<String> PARAMETER_KEYS =
            Set.of("name", "in", "required", "description", "collectionFormat", "allowEmptyValue", "schema");

    private static final Map<String, String> STYLES =
            Map.of("ssv", "spaceDelimited", "pipes", "pipeDelimited", "tsv", "tabDelimited");
    private static final Map<String, String> FLOWS =
            Map.of("application", "clientCredentials", "accessCode", "authorizationCode");

    /** All but the paths. The host and scheme of {@code url} are those of a document that names none. */
    Source document(@Nullable URI url) {
        Source components = empty(written)
                .with("schemas", written.get("definitions"))
                .with("securitySchemes", written.get("securityDefinitions").map(Swagger::securityScheme));
        return written.without("swagger").with("servers", servers(url)).with("components", components);
    }

    /** {@code operation} has the parameters of its path item too. */
    Source operation(Source operation) {
        List<Source> parameters = new ArrayList<>();
        List<Source> fields = new ArrayList<>();
        Source upgraded = operation;
        List<String> consumes = mediaTypes(operation, "consumes");
        for (Source parameter : operation.get("parameters").elements()) {
            switch (parameter.get("in").text()) {
                case "body" -> upgraded = upgraded.with("requestBody", body(parameter, consumes));
                case "formData" -> fields.add(parameter);
                default -> parameters.add(parameter.isReference() ? parameter : parameter(parameter));
            }
        }
        if (!fields.isEmpty()) {
            upgraded = upgraded.with("requestBody", form(fields, consumes));
        }
        return upgraded.with("parameters", Source.array(parameters, operation.at()))
                .changing("responses", responses -> parts.each(responses, response -> response(response, operation)));
    }

    private Source servers(@Nullable URI url) {
        String host = written.get("host").text();
        String path = StringUtils.stripStart(written.get("basePath").text(), "/");
        String base = path.isEmpty() ? "" : "/" + path;
        List<String> schemes = texts(written.get("schemes")).stream()
                .filter(scheme -> scheme.matches("https?"))
                // The scheme that it was fetched by comes first, and else the safer one.
                .sorted(Comparator.comparing(scheme -> !scheme.equals(url == null ? "https" : url.getScheme())))
                .toList();
        ArrayNode servers = Json.array();
        if (!host.isEmpty()) {
            (schemes.isEmpty() ? List.of(url == null ? "https" : url.getScheme()) : schemes)
                    .forEach(scheme -> servers.addObject().put("url", scheme + "://" + host + base));
        } else if (!base.isEmpty()) {
            servers.addObject().put("url", base);
        }
        return Source.of(servers, written.get("host").at());
    }

    private static Source securityScheme(Source scheme) {
        String flow = scheme.get("flow").text();
        return switch (scheme.get("type").text()) {
            case "basic" -> scheme.with("type", "http").with("scheme", "basic");
            case "oauth2" ->
                scheme.with(
                        "flows",
                        empty(scheme)
                                .with(
                                        FLOWS.getOrDefault(flow, flow),
                                        scheme.keeping((key, value) -> key.endsWith("Url") || key.equals("scopes"))));
            default -> scheme;
        };
    }

    private static Source parameter(Source parameter) {
        Source upgraded =
                parameter.keeping((key, value) -> PARAMETER_KEYS.contains(key)).with("schema", schemaOf(parameter));
        return isArray(parameter) ? styled(upgraded, parameter) : upgraded;
    }

    private static Source styled(Source target, Source array) {
        String format = array.get("collectionFormat").text();
        boolean inForm = Set.of("query", "formData").contains(array.get("in").text());
        return target.with("style", STYLES.getOrDefault(format, inForm ? "form" : "simple"))
                .with("explode", flag(format.equals("multi"), array));
    }

    /** Some documents give any parameter a schema, as only a body should have. */
    private static Source schemaOf(Source parameter) {
        return parameter.has("schema") && !parameter.has("type")
                ? parameter.get("schema")
                : parameter.keeping((key, value) -> !PARAMETER_KEYS.contains(key));
    }

    private static Source body(Source parameter, List<String> consumes) {
        Source media = empty(parameter).with("schema", parameter.get("schema"));
        List<String> types = consumes.isEmpty() ? List.of(isFile(parameter.get("schema")) ? BYTES : JSON) : consumes;
        return parameter
                .keeping((key, value) -> key.equals("required") || key.equals("description"))
                .with("content", content(types, media));
    }

    private static Source form(List<Source> fields, List<String> consumes) {
        Source first = fields.get(0);
        Source properties = empty(first);
        Source encoding = empty(first);
        ArrayNode required = Json.array();
        for (Source field : fields) {
            String name = field.get("name").text();
            properties = properties.with(name, schemaOf(field).with("description", field.get("description")));
            if (isArray(field) && !holdsFiles(field)) {
                encoding = encoding.with(name, styled(empty(field), field));
            }
            if (field.get("required").isTrue()) {
                required.add(name);
            }
        }
        Source schema = empty(first).with("type", "object").with("properties", properties);
        Source media = empty(first)
                .with("schema", required.isEmpty() ? schema : schema.with("required", Source.of(required, first.at())))
                .with("encoding", encoding);
        boolean inParts = fields.stream().anyMatch(Swagger::holdsFiles)
                || (consumes.stream().anyMatch(type -> type.startsWith(MULTIPART))
                        && consumes.stream().noneMatch(type -> type.startsWith(FORM)));
        return empty(first)
                .with("required", flag(!required.isEmpty(), first))
                .with("content", content(List.of(inParts ? MULTIPART : FORM), media));
    }

    private Source response(Source response, Source operation) {
        Source upgraded = response.without("schema").without("examples");
        Source schema = response.get("schema");
        if (!schema.exists() && response.get("examples").fields().isEmpty()) {
            return upgraded;
        }
        List<String> types = mediaTypes(operation, "produces");
        if (isFile(schema)) {
            // What the whole document produces says nothing of one file.
            types = texts(operation.get("produces")).stream()
                    .filter(type -> !type.contains("json"))
                    .toList();
        }
        Map<String, Source> content = new LinkedHashMap<>();
        for (String type : types.isEmpty() ? List.of(isFile(schema) ? BYTES : JSON) : types) {
            content.put(
                    type,
                    empty(response)
                            .with("schema", schema)
                            .with("example", response.get("examples").get(type)));
        }
        return upgraded.with("content", Source.object(content, response.at()));
    }

    private List<String> mediaTypes(Source operation, String key) {
        return texts((operation.has(key) ? operation : written).get(key));
    }

    private static Source content(List<String> types, Source media) {
        Map<String, Source> content = new LinkedHashMap<>();
        types.forEach(type -> content.put(type, media));
        return Source.object(content, media.at());
    }

    private static boolean isArray(Source parameter) {
        return parameter.get("type").text().equals("array");
    }

    private static boolean holdsFiles(Source field) {
        return isFile(field) || isFile(field.get("items"));
    }

    private static boolean isFile(Source schema) {
        return schema.get("type").text().equals("file")
                || schema.get("format").text().equals("binary");
    }

    private static List<String> texts(Source list) {
        return (list.value().isString() ? List.of(list) : list.elements())
                .stream().map(Source::text).toList();
    }

    private static Source flag(boolean value, Source place) {
        return Source.of(BooleanNode.valueOf(value), place.at());
    }
}
