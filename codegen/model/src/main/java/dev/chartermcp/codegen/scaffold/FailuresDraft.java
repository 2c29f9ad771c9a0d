package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.StringNode;

/**
 * The values by which an API says in a 2xx that a call failed, as {@code backend.errors.failures} of catalogue.yaml. One is
 * drafted only if most operations that have its field show it to mean that: elsewhere it may be data.
 */
final class FailuresDraft {
    private record Mark(String field, JsonNode failed) {}

    private static final List<Mark> KNOWN = List.of(
            new Mark("ok", BooleanNode.FALSE),
            new Mark("success", BooleanNode.FALSE),
            new Mark("status", StringNode.valueOf("error")),
            new Mark("status", StringNode.valueOf("fail")),
            new Mark("stat", StringNode.valueOf("fail")));
    private static final List<String> REASONS = List.of("error", "errors", "error_message", "errorMessage");

    private FailuresDraft() {}

    static ArrayNode of(List<OperationContract> operations) {
        ArrayNode failures = Json.array();
        for (Mark mark : KNOWN) {
            // A status is more often a job's than the call's, so it must be the whole API's habit.
            long concerned = operations.stream()
                    .filter(operation -> !mark.failed().isBoolean()
                            || shapesOf(operation)
                                    .anyMatch(reply -> reply.properties().containsKey(mark.field())))
                    .count();
            long showing = operations.stream()
                    .filter(operation -> shows(mark, operation))
                    .count();
            if (showing * 2 > concerned) {
                failures.addObject().put("pointer", "/" + mark.field()).set("value", mark.failed());
            }
        }
        return failures;
    }

    private static boolean shows(Mark mark, OperationContract operation) {
        return shapesOf(operation).anyMatch(reply -> shows(mark, reply))
                || examplesOf(operation)
                        .anyMatch(example -> example.path(mark.field()).equals(mark.failed())
                                && (example.has("message") || REASONS.stream().anyMatch(example::has)));
    }

    /** A success must have the opposite value, or the reply has room for the reason beside it. */
    private static boolean shows(Mark mark, Schema reply) {
        Schema field = reply.properties().get(mark.field());
        if (field == null) {
            return false;
        }
        List<JsonNode> values = field.get("const").isMissingNode()
                ? field.get("enum").valueStream().toList()
                : List.of(field.get("const"));
        boolean hasReason = REASONS.stream().anyMatch(reply.properties()::containsKey);
        return mark.failed().isBoolean()
                ? values.equals(List.of(BooleanNode.TRUE))
                        || (hasReason && (field.is("boolean") || values.contains(mark.failed())))
                : values.contains(mark.failed())
                        && values.size() <= 3
                        && (hasReason || reply.properties().containsKey("message"));
    }

    private static Stream<Schema> shapesOf(OperationContract operation) {
        return operation
                .replySchemas()
                .flatMap(reply -> Stream.concat(
                        Stream.of(reply),
                        Applicator.ALTERNATIVES.stream().flatMap(union -> reply.all(union).values().stream())));
    }

    private static Stream<JsonNode> examplesOf(OperationContract operation) {
        return operation.source().get("responses").fields().entrySet().stream()
                .filter(response -> response.getKey().startsWith("2"))
                .flatMap(response -> response.getValue().get("content").fields().values().stream())
                .flatMap(media -> Stream.concat(
                        Stream.of(media.get("example")),
                        media.get("examples").fields().values().stream().map(example -> example.get("value"))))
                .map(Source::value);
    }
}
