package dev.chartermcp.codegen.init;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.scaffold.Sample;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/** A call of a bound tool for a new project's test, chosen so that its outcome is certain. */
record SampleCall(ToolContract tool, OperationContract operation, Binding binding, JsonNode arguments) {
    /** Well under what a Java constant, and a result that is not cut, may hold. */
    private static final int MAX_JSON_LENGTH = 4_000;

    /** The simplest that has a reply to show, and reads if one does. Empty if no tool's example is plain enough. */
    static Optional<SampleCall> in(CatalogueContract catalogue) {
        List<SampleCall> calls = catalogue.tools().stream()
                .flatMap(tool -> catalogue.operationOf(tool).stream()
                        .map(operation -> new SampleCall(
                                tool,
                                operation,
                                Objects.requireNonNull(tool.binding()),
                                tool.examples().get(0).arguments())))
                .filter(call -> isShort(call.arguments()) && call.isPlain())
                .sorted(Comparator.comparing((SampleCall call) -> !call.tool().readOnly())
                        .thenComparing(call -> call.operation().resultSchema().isEmpty())
                        .thenComparing(call -> call.arguments().isEmpty())
                        .thenComparing(call -> call.arguments().toString().length()))
                .toList();
        return calls.stream()
                .filter(call -> call.reply(catalogue).isPresent())
                .findFirst()
                .or(() -> calls.stream().findFirst());
    }

    /** For the template of the test, as Java source. Without a {@code success}, the test is of a refusal. */
    Map<String, Object> values(CatalogueContract catalogue) {
        return Map.of(
                "boundTool", tool.name(),
                "operationId", StringEscapeUtils.escapeJava(operation.id()),
                "method", operation.method(),
                "path", path(),
                "arguments", textBlock(arguments),
                "success",
                        reply(catalogue).stream()
                                .map(reply -> Map.of("reply", textBlock(reply), "result", textBlock(resultOf(reply))))
                                .toList());
    }

    /** A reply that the tool passes on whole: it fits the schema, holds no secret, and does not read as a failure. */
    private Optional<JsonNode> reply(CatalogueContract catalogue) {
        Schema output = tool.enforcedOutput().orElse(null);
        if (output == null
                || !operation.answersJson()
                || !operation.secretNames().isEmpty()
                || Stream.concat(operation.replySchemas(), Stream.ofNullable(tool.output()))
                        .anyMatch(Secrets::anyIn)) {
            return Optional.empty();
        }
        return operation
                .resultSchema()
                .map(schema -> Stream.of(withOneField(schema), schema).map(Sample::of))
                .orElse(Stream.of(Json.object()))
                .filter(reply -> isShort(reply) && !reply.toString().contains("null"))
                .filter(reply -> catalogue.manifest().backend().errors().failures().stream()
                        .noneMatch(failure -> failure.pointer().in(reply).equals(failure.value())))
                .filter(reply -> resultOf(reply).isObject()
                        && Values.problems(output, resultOf(reply)).isEmpty())
                .findFirst();
    }

    /** A sample has only what is required, which is often nothing. */
    private static Schema withOneField(Schema reply) {
        return reply.names("required").isEmpty() && !reply.properties().isEmpty()
                ? reply.edit(keywords -> keywords.putArray("required")
                        .add(reply.properties().keySet().iterator().next()))
                : reply;
    }

    private JsonNode resultOf(JsonNode reply) {
        return binding.wrap() == null ? reply : Json.object().set(binding.wrap(), reply);
    }

    /** Whether its path and headers are sent just as the example has them. */
    private boolean isPlain() {
        return routes(Binding.Place.HEADER).allMatch(route -> textOf(route).matches("[ -~]*"))
                && path().matches("(/[\\w~-][\\w.~-]*)*/?")
                && operation.parameters().stream()
                        .filter(parameter -> parameter.place() == Binding.Place.PATH)
                        .allMatch(parameter ->
                                parameter.style() == Operation.Style.SIMPLE && parameter.mediaType() == null);
    }

    private String path() {
        String path = PathTemplate.of(operation.path()).route();
        for (Binding.Route route : routes(Binding.Place.PATH).toList()) {
            // A slash in a value is sent encoded.
            path = path.replace("{" + route.name() + "}", textOf(route).replace("/", "%2F"));
        }
        return path;
    }

    private Stream<Binding.Route> routes(Binding.Place place) {
        return binding.arguments().stream().filter(route -> route.place() == place && arguments.has(route.source()));
    }

    private String textOf(Binding.Route route) {
        JsonNode value = arguments.path(route.source());
        return value.stringValue(value.toString());
    }

    private static boolean isShort(JsonNode json) {
        return json.toString().length() <= MAX_JSON_LENGTH;
    }

    /** JSON on one line never has three quotes in a row, so only its backslashes need escaping. */
    private static String textBlock(JsonNode json) {
        return Json.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(json)
                .replace("\\", "\\\\");
    }
}
