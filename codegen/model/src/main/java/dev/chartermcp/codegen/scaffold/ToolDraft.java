package dev.chartermcp.codegen.scaffold;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.load.MetaSchema;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The first draft of a file in tools/. */
public final class ToolDraft {
    /** The description of a drafted example, by which a pact knows that its values are made up. */
    public static final String EXAMPLE = "The smallest call";

    private static final String MERGE_PATCH =
            " Send only what changes: null removes a field, and a list is replaced whole.";

    private final CatalogueContract catalogue;
    private final SharedShapes shapes;

    public ToolDraft(CatalogueContract catalogue) {
        this.catalogue = catalogue;
        shapes = new SharedShapes(catalogue);
    }

    /** A tool that a handler implements. Its hints claim nothing, until its author knows better. */
    public ObjectNode unbound(String name, String toolset) {
        ObjectNode tool = head(name, Wording.title(name) + ".", toolset, "POST");
        tool.putObject("inputSchema").put("type", "object").putObject("properties");
        tool.putObject("outputSchema").put("type", "object").putObject("properties");
        return withExample(tool, Json.object());
    }

    /** A tool for {@code operation}. It is bound, unless its reply needs a handler. */
    public ObjectNode forOperation(OperationContract operation, String name, @Nullable String toolset) {
        OperationContract.Body body = operation.body();
        String advice = body != null && MediaTypes.essenceOf(body.mediaType()).equals(OperationContract.MERGE_PATCH)
                ? MERGE_PATCH
                : "";
        String description = Wording.fitted(
                        StringUtils.defaultIfBlank(operation.documentation(), Wording.title(name) + "."),
                        Portability.MAX_DESCRIPTION - advice.length())
                + advice;
        ObjectNode tool =
                head(name, description, requireNonNullElse(toolset, toolsetFor(operation)), operation.method());
        ObjectNode backend = tool.putObject("backend").put("operationId", operation.id());
        ArgumentsDraft arguments = new ArgumentsDraft(
                operation, backend, shapes, catalogue.manifest().overwriteIdentity());
        tool.set("inputSchema", arguments.schema());
        if (operation.needsHandler().isPresent()) {
            tool.remove("backend");
            tool.putObject("outputSchema").put("type", "object");
        } else {
            new OutputDraft(operation, backend, shapes).schema().ifPresent(output -> tool.set("outputSchema", output));
        }
        return withExample(tool, arguments.example());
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
                .put("description", description)
                .put("toolset", toolset);
        boolean reads = Set.of("GET", "HEAD", "OPTIONS", "QUERY").contains(method);
        tool.putObject("annotations")
                .put("readOnlyHint", reads)
                .put("destructiveHint", !reads)
                .put("idempotentHint", reads || method.equals("PUT") || method.equals("DELETE"))
                .put("openWorldHint", false);
        return tool;
    }

    private static ObjectNode withExample(ObjectNode tool, ObjectNode arguments) {
        tool.putArray("examples").addObject().put("description", EXAMPLE).set("arguments", arguments);
        return tool;
    }
}
