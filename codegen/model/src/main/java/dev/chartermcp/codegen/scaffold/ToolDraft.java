package dev.chartermcp.codegen.scaffold;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Portable;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The first draft of a file in tools/. */
public final class ToolDraft {
    /** Beyond this, a reply's schema would cost a model more than it tells it. */
    private static final int MAX_OUTPUT_BYTES = 10_000;

    private final CatalogueContract catalogue;
    private final SharedShapes shapes;

    public ToolDraft(CatalogueContract catalogue) {
        this.catalogue = catalogue;
        shapes = new SharedShapes(catalogue);
    }

    public static String nameFor(String operationId) {
        return Wording.toolName(operationId);
    }

    /** A tool that a handler implements. Its hints claim nothing, until its author knows better. */
    public ObjectNode unbound(String name, String toolset) {
        ObjectNode tool = head(name, Wording.title(name) + ".", toolset, "POST");
        tool.putObject("inputSchema").put("type", "object").putObject("properties");
        tool.putObject("outputSchema").put("type", "object").putObject("properties");
        return withExample(tool, Json.object());
    }

    /** A tool for {@code operation}. It is bound, unless the reply is not JSON and so needs a handler. */
    public ObjectNode forOperation(OperationContract operation, String name, @Nullable String toolset) {
        String description = StringUtils.defaultIfBlank(operation.documentation(), Wording.title(name) + ".");
        ObjectNode tool =
                head(name, description, requireNonNullElse(toolset, toolsetFor(operation)), operation.method());
        ObjectNode backend = tool.putObject("backend").put("operationId", operation.id());
        ArgumentsDraft arguments = new ArgumentsDraft(
                operation, backend, shapes, catalogue.manifest().overwriteIdentity());
        tool.set("inputSchema", arguments.schema());
        ObjectNode output = Json.object().put("type", "object");
        if (operation.answersJson()) {
            output = operation
                    .resultSchema()
                    .map(reply -> output(operation, Secrets.forResult(reply), backend))
                    .orElse(output);
        } else {
            tool.remove("backend");
        }
        tool.set("outputSchema", output);
        return withExample(tool, arguments.example());
    }

    private ObjectNode output(OperationContract operation, Schema reply, ObjectNode backend) {
        ObjectNode open = Json.object().put("type", "object");
        // One schema cannot speak for several replies, and a result that does not fit its schema is refused.
        boolean described = operation.successes().stream()
                                .map(success ->
                                        Optional.ofNullable(success.schema()).map(Schema::toJson))
                                .distinct()
                                .count()
                        == 1
                && Portable.output(Direction.tolerant(reply), Catalogue.NO_MODE)
                                .toJson()
                                .toString()
                                .length()
                        <= MAX_OUTPUT_BYTES;
        if (reply.names("type").equals(List.of("object"))) {
            return described
                            && !reply.marked(Marks.SECRET)
                            && Applicator.STRUCTURAL.containsAll(reply.parts().keySet())
                    ? shapes.write(reply)
                    : open;
        }
        Collection<Schema> alternatives = operation
                .resultSchema()
                .orElseThrow()
                .withOverlappingAlternatives()
                .all(Applicator.ANY_OF)
                .values();
        if (!alternatives.isEmpty() && alternatives.stream().allMatch(alternative -> alternative.is("object"))) {
            return open;
        }
        String property = reply.is("array") ? "items" : "result";
        backend.put("wrap", property);
        ObjectNode wrapped = shapes.write(described ? reply : Schema.anyJson(reply.name(), reply.at()));
        if (reply.marked(Marks.SECRET)) {
            wrapped.put(Marks.SECRET, true);
        } else if (described
                && reply.is("array")
                && operation.method().equals("GET")
                && operation.parameters().stream()
                        .noneMatch(parameter -> parameter.name().equals(Marks.OFFSET_ARGUMENT))) {
            wrapped.put(Marks.PAGEABLE, true);
        }
        open.putArray("required").add(property);
        open.putObject("properties").set(property, wrapped);
        return open;
    }

    private String toolsetFor(OperationContract operation) {
        List<String> toolsets = catalogue.toolsetNames();
        return toolsets.contains(Wording.toolName(operation.tag()))
                ? Wording.toolName(operation.tag())
                : toolsets.get(0);
    }

    private static ObjectNode head(String name, String description, String toolset, String method) {
        ObjectNode tool = Json.object()
                .put("$schema", "../../meta/" + MetaSchema.TOOL.fileName())
                .put("name", name)
                .put("title", Wording.title(name))
                .put("description", Wording.fitted(description, Portability.MAX_DESCRIPTION))
                .put("toolset", toolset);
        boolean reads = Set.of("GET", "HEAD", "OPTIONS").contains(method);
        tool.putObject("annotations")
                .put("readOnlyHint", reads)
                .put("destructiveHint", !reads)
                .put("idempotentHint", reads || method.equals("PUT") || method.equals("DELETE"))
                .put("openWorldHint", false);
        return tool;
    }

    private static ObjectNode withExample(ObjectNode tool, ObjectNode arguments) {
        tool.putArray("examples")
                .addObject()
                .put("description", "The smallest call")
                .set("arguments", arguments);
        return tool;
    }
}
