package dev.chartermcp.codegen.java;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The backend as openapi-generator is given it: one self-contained document in which every class is a named
 * component, since {@link DtoEmitter} writes those, and each operation has the one reply that its method returns.
 */
final class HttpDocument {
    private final ObjectNode document = Json.object().put("openapi", "3.0.3");

    HttpDocument(CatalogueContract catalogue) {
        document.putObject("info")
                .put("title", catalogue.name())
                .put("version", catalogue.manifest().version());
        ObjectNode paths = document.putObject("paths");
        catalogue
                .operations()
                .forEach(operation -> describe(
                        operation,
                        paths.withObjectProperty(operation.path())
                                .putObject(operation.method().toLowerCase(Locale.ROOT))));
    }

    String text() {
        return document.toString();
    }

    private void describe(OperationContract operation, ObjectNode json) {
        json.put("operationId", Names.member(operation.id())).put("x-javadoc", Javadoc.of(operation.documentation()));
        json.putArray("tags").add(Names.type(operation.tag()));
        List<String> names = Stream.concat(
                        Stream.of("body", "exchange"),
                        operation.parameters().stream().map(HttpDocument::key))
                .toList();
        Map<String, String> members = Names.members(names);
        for (Parameter parameter : operation.parameters()) {
            json.withArrayProperty("parameters")
                    .addObject()
                    .put("name", parameter.name())
                    .put("in", parameter.in())
                    .put("required", parameter.required())
                    .put("x-name", members.get(key(parameter)))
                    .set("schema", typeOf(parameter.schema()));
        }
        Body body = operation.body();
        if (body != null) {
            json.put("x-content", body.mediaType());
            content(json.putObject("requestBody").put("required", body.required()), typeOf(body.schema()));
        }
        List<Reply> successes = operation.successes();
        ObjectNode reply = json.putObject("responses").putObject("200").put("description", "");
        operation.result().ifPresent(result -> {
            json.put("x-stream", result.isStream()).put("x-also-streams", result.alsoStreams());
            json.put(
                    "x-accept",
                    StringUtils.substringBefore(requireNonNull(result.mediaType()), ';')
                            .replaceAll("[^\\w/*+.-]", ""));
            content(
                    reply,
                    operation.answersJson()
                            ? typeOf(operation.resultSchema().orElseThrow())
                            : Json.object().put("type", "string"));
        });
        String status = switch (successes.get(0).status()) {
            case 200 -> "OK";
            case 201 -> "CREATED";
            case 202 -> "ACCEPTED";
            case 204 -> "NO_CONTENT";
            default -> "";
        };
        json.put("x-status", status)
                .put(
                        "x-entity",
                        status.isEmpty()
                                || successes.size() > 1
                                || successes.get(0).hasHeaders());
    }

    /** Tells apart parameters of one name in different places; the punctuation does not reach the Java name. */
    private static String key(Parameter parameter) {
        return parameter.name()
                + switch (parameter.place()) {
                    case PATH -> "/";
                    case QUERY -> "?";
                    default -> ":";
                };
    }

    private static void content(ObjectNode owner, ObjectNode schema) {
        owner.putObject("content").putObject("application/json").set("schema", schema);
    }

    private ObjectNode typeOf(Schema schema) {
        ObjectNode type = Json.object();
        return switch (JavaKind.of(schema)) {
            case STRING, INTEGER, BOOLEAN -> type.put("type", schema.types().get(0));
            case LONG -> type.put("type", "integer").put("format", "int64");
            case DOUBLE -> type.put("type", "number").put("format", "double");
            case LIST -> type.put("type", "array").set("items", typeOf(JavaKind.elementOf(schema)));
            case MAP -> type.put("type", "object").set("additionalProperties", typeOf(JavaKind.elementOf(schema)));
            case CLASS -> component(JavaKind.className(schema));
            case OBJECT_NODE -> component(ObjectNode.class.getSimpleName());
            case JSON_NODE -> component(JsonNode.class.getSimpleName());
        };
    }

    /** The prefix keeps a class called File or Date from being taken for the generator's own type of that name. */
    private ObjectNode component(String className) {
        String name = HttpEmitter.COMPONENT_PREFIX + className;
        ObjectNode component =
                document.withObject("/components/schemas").putObject(name).put("type", "object");
        component.putObject("properties").putObject("any").put("type", "string");
        return Json.object().put("$ref", "#/components/schemas/" + name);
    }
}
