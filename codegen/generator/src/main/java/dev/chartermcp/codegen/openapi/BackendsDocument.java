package dev.chartermcp.codegen.openapi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static org.apache.commons.text.StringEscapeUtils.escapeJava;

import dev.chartermcp.codegen.java.Javadoc;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.OperationContract.Reply;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.naming.JavaKind;
import dev.chartermcp.codegen.naming.Packages;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Every backend as openapi-generator is given it: one self-contained document in which every class is a named
 * component, since Charter writes those itself, and each operation has the one reply that its method returns.
 *
 * <p>Catalogues may share paths, tags and operation ids, and the generator would alter or refuse many real names. So it
 * is given only types and Java names, and all else that the templates print is in extensions, already as Java source.
 * Components hold nothing but a name, and so can be shared.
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
            Set<List<Object>> routed = new HashSet<>();
            Set<String> methods = catalogue.operations().stream()
                    .map(operation -> Names.member(operation.id()))
                    .collect(toCollection(HashSet::new));
            for (OperationContract operation : catalogue.operations()) {
                String id = catalogue.name() + "." + Names.member(operation.id());
                String tag = packages.api(catalogue) + "." + Names.type(operation.tag());
                ObjectNode json = paths.putObject("/" + id)
                        .putObject("post")
                        .put("operationId", id)
                        .put(CharterGenerator.MODEL_PACKAGE, packages.model(catalogue))
                        .put(CharterGenerator.PARENT_PACKAGE, packages.api(catalogue));
                json.putArray("tags").add(tag);
                merged.describe(operation, json);
                nameVariants(operation, methods, json);

                // Paths that differ only after a # are one route, and a controller can have one method for it.
                ServerRoute route = ServerRoute.of(operation);
                if (route.isRoutable() && routed.add(List.of(tag, route))) {
                    json.put("x-route", route.annotation(false)).put("x-events-route", route.annotation(true));
                }
            }
        }
        return JsonText.of(merged.document);
    }

    private void describe(OperationContract operation, ObjectNode json) {
        json.put("x-name", Names.member(operation.id()))
                .put("x-id", escapeJava(operation.id()))
                .put("x-method", escapeJava(operation.method()))
                .put("x-path", escapeJava(PathTemplate.of(operation.path()).sent()))
                .put("x-javadoc", Javadoc.of(operation.documentation()));
        describeParameters(operation.parameters(), json);
        Body body = operation.body();
        if (body != null) {
            describeBody(body, json);
        }
        describeReply(operation, json);
    }

    private void describeParameters(List<Parameter> parameters, ObjectNode json) {
        Map<String, String> members = Names.members(
                Stream.concat(Stream.of("body", "exchange"), parameters.stream().map(BackendsDocument::key))
                        .toList());
        for (Parameter parameter : parameters) {
            ObjectNode described = json.withArrayProperty("parameters").addObject();
            described
                    .put("name", members.get(key(parameter)))
                    .put("in", "query")
                    .put(
                            "required",
                            parameter.required() && parameter.supplied().isEmpty())
                    .put("x-name", members.get(key(parameter)))
                    .put("x-annotation", annotationOf(parameter))
                    .put("x-client-name", escapeJava(parameter.name()))
                    .set("schema", isCommaSeparated(parameter) ? text() : typeOf(parameter.schema()));
            if (ServerRoute.binds(parameter)) {
                described
                        .put("x-server-name", ServerRoute.literal(parameter.name()))
                        .put("x-server-required", parameter.required());
            }
        }
    }

    /** A controller reads a form from its exchange, since Spring would not fill a generated class from one. */
    private void describeBody(Body body, ObjectNode json) {
        json.put("x-content", escapeJava(body.mediaType()));
        ObjectNode described = json.putObject("requestBody").put("required", body.required());
        content(described, typeOf(body.schema()));
        JavaKind kind = JavaKind.of(body.schema());
        described
                .put("x-bytes", kind == JavaKind.FILE)
                .put("x-unbound", body.kind() != MediaKind.JSON && kind != JavaKind.FILE && kind != JavaKind.STRING);
    }

    private void describeReply(OperationContract operation, ObjectNode json) {
        ObjectNode reply = json.putObject("responses").putObject("200").put("description", "Success");
        operation.result().ifPresent(result -> {
            boolean isBytes = !operation.answersJson()
                    && !result.isStream()
                    && !result.mediaTypes().stream().allMatch(type -> MediaKind.of(type) == MediaKind.TEXT);
            json.put("x-stream", result.isStream())
                    .put("x-bytes", isBytes)
                    .put("x-accept", escapeJava(StringUtils.substringBefore(requireNonNull(result.mediaType()), ';')));
            if (operation.answersJson()) {
                content(reply, typeOf(requireNonNull(result.schema())));
            } else {
                content(reply, isBytes ? component(CharterFile.class.getSimpleName()) : text());
            }
        });
        List<Reply> successes = operation.successes();
        String status = switch (successes.isEmpty() ? 0 : successes.get(0).status()) {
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

    /** Further methods for the same operation, under names that no other has. */
    private static void nameVariants(OperationContract operation, Set<String> taken, ObjectNode json) {
        if (operation.result().filter(Reply::alsoStreams).isPresent()) {
            json.put("x-as-events", unused(Names.member(operation.id()) + "AsEvents", taken));
        }
        if (operation.result().filter(Reply::isStream).isEmpty()) {
            json.put("x-as-response", unused(Names.member(operation.id()) + "AsResponse", taken));
        }
    }

    private static String unused(String wanted, Set<String> taken) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + n;
        }
        return name;
    }

    /** Java takes such a list as it is written, which Spring's own client and a controller can handle too. */
    private static boolean isCommaSeparated(Parameter parameter) {
        return parameter.isJoinedList() && ServerRoute.binds(parameter);
    }

    private static ObjectNode text() {
        return Json.object().put("type", "string");
    }

    private static String annotationOf(Parameter parameter) {
        return switch (parameter.place()) {
            case PATH -> "PathVariable";
            case QUERY -> "RequestParam";
            case HEADER -> "RequestHeader";
            // Not imported, so that a shape may still have this name.
            default -> "org.springframework.web.bind.annotation.CookieValue";
        };
    }

    /** Tells apart parameters of one name in different places; the punctuation does not reach the Java name. */
    private static String key(Parameter parameter) {
        return parameter.name()
                + switch (parameter.place()) {
                    case PATH -> "/";
                    case QUERY -> "?";
                    case HEADER -> ":";
                    default -> ";";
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
            case FILE -> component(CharterFile.class.getSimpleName());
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
