package dev.chartermcp.codegen.openapi;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.java.Javadoc;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.naming.JavaKind;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every backend as openapi-generator is given it: one self-contained document in which every class is a named
 * component, since Charter writes those itself, and each operation has the one reply that its method returns.
 *
 * <p>Catalogues may share paths, tags and operation ids, so each is prefixed with its catalogue's name, and what the
 * templates print is in extensions. Components hold nothing but a name, and so can be shared.
 */
public final class BackendsDocument {
    private final ObjectNode document = Json.object().put("openapi", "3.0.3");

    private BackendsDocument() {}

    /** {@code generatorDigest} becomes its version, so that the document changes whenever the code made from it would. */
    public static String of(List<CatalogueContract> catalogues, Packages packages, String generatorDigest) {
        BackendsDocument merged = new BackendsDocument();
        merged.document.putObject("info").put("title", "Backends").put("version", generatorDigest);
        ObjectNode paths = merged.document.putObject("paths");
        for (CatalogueContract catalogue : catalogues) {
            for (OperationContract operation : catalogue.operations()) {
                ObjectNode json = paths.withObjectProperty("/" + catalogue.name() + operation.path())
                        .putObject(operation.method().toLowerCase(Locale.ROOT))
                        .put("operationId", catalogue.name() + "." + Names.member(operation.id()))
                        .put(CharterGenerator.MODEL_PACKAGE, packages.model(catalogue))
                        .put(CharterGenerator.PARENT_PACKAGE, packages.api(catalogue));
                json.putArray("tags").add(packages.api(catalogue) + "." + Names.type(operation.tag()));
                merged.describe(operation, json);
            }
        }
        return JsonText.of(merged.document);
    }

    private void describe(OperationContract operation, ObjectNode json) {
        json.put("x-name", Names.member(operation.id()))
                .put("x-path", operation.path())
                .put("x-javadoc", Javadoc.of(operation.documentation()));

        List<String> names = Stream.concat(
                        Stream.of("body", "exchange"),
                        operation.parameters().stream().map(BackendsDocument::key))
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
        ObjectNode reply = json.putObject("responses").putObject("200").put("description", "Success");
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
        String name = CharterGenerator.COMPONENT_PREFIX + className;
        ObjectNode component =
                document.withObject("/components/schemas").putObject(name).put("type", "object");
        component.putObject("properties").putObject("any").put("type", "string");
        return Json.object().put("$ref", "#/components/schemas/" + name);
    }
}
