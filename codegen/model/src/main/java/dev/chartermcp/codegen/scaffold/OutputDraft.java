package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Portable;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The output schema of a tool for one operation, and the part of the binding that goes with it. */
record OutputDraft(OperationContract operation, ObjectNode backend, SharedShapes shapes) {
    /** Beyond this, a reply's schema would cost a model more than it tells it. */
    private static final int MAX_BYTES = 10_000;

    /** Empty if the reply may be something else than JSON, so that the tool gives content blocks. */
    Optional<ObjectNode> schema() {
        if (!operation.answersJson() || operation.leavesReplyOpen()) {
            return Optional.empty();
        }
        return Optional.of(operation.resultSchema().map(this::of).orElseGet(OutputDraft::open));
    }

    private ObjectNode of(Schema whole) {
        Schema reply = Secrets.forResult(whole);
        // One schema cannot speak for replies that differ.
        boolean described = operation
                        .replySchemas()
                        .skip(1)
                        .allMatch(other -> other.toJson().equals(whole.toJson()))
                && Portable.output(Direction.tolerant(reply), Catalogue.NO_MODE)
                                .toJson()
                                .toString()
                                .length()
                        <= MAX_BYTES;
        if (reply.names("type").equals(List.of("object"))) {
            return described
                            && !reply.marked(Marks.SECRET)
                            && Applicator.STRUCTURAL.containsAll(reply.parts().keySet())
                    ? requiringNothing(shapes.write(reply), reply)
                    : open();
        }
        List<Schema> alternatives = Unions.alternativesOf(whole);
        if (!alternatives.isEmpty() && alternatives.stream().allMatch(alternative -> alternative.is("object"))) {
            return open();
        }
        String property = reply.is("array") ? "items" : "result";
        backend.put("wrap", property);
        Schema shown = described ? reply : Schema.anyJson(reply.name(), reply.at());
        ObjectNode wrapped = shapes.write(shown);
        if (reply.marked(Marks.SECRET)) {
            wrapped.put(Marks.SECRET, true);
        } else if (shown.is("array")
                && operation.method().equals("GET")
                && operation.parameters().stream()
                        .noneMatch(
                                parameter -> Wording.toolName(parameter.name()).equals(Marks.OFFSET_ARGUMENT))
                && !operation.bodyFields().containsKey(Marks.OFFSET_ARGUMENT)) {
            wrapped.put(Marks.PAGEABLE, true);
        }
        ObjectNode output = open();
        output.putObject("properties").set(property, wrapped);
        return requiringNothing(output, shown);
    }

    /** A description's promises are often broken, and a client refuses a result that breaks its schema. */
    private static ObjectNode requiringNothing(ObjectNode output, Schema reply) {
        return reply.everyPart().anyMatch(part -> part.keywords().has("required"))
                ? Json.object().setAll(output).put(Direction.ALL_OPTIONAL, true)
                : output;
    }

    private static ObjectNode open() {
        return Json.object().put("type", "object");
    }
}
