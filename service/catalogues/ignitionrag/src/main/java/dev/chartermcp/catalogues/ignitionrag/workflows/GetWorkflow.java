package dev.chartermcp.catalogues.ignitionrag.workflows;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.tools.GetWorkflowInput;
import dev.chartermcp.api.ignitionrag.tools.GetWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.GetWorkflowTool;
import dev.chartermcp.api.ignitionrag.tools.WorkflowNode;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

public final class GetWorkflow implements GetWorkflowTool {
    private static final String FULL = "full";

    private final WorkflowMapper mapper;

    GetWorkflow(WorkflowMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<GetWorkflowOutput> call(GetWorkflowInput input, ToolContext context) {
        String view = requireNonNullElse(input.getView(), FULL);
        if (input.getNodeId() != null && !view.equals(FULL)) {
            return Mono.error(new ToolException(
                    "INVALID_ARGUMENTS",
                    "nodeId asks for one node, but the %s view shows the whole graph.".formatted(view),
                    "Give either nodeId or view."));
        }
        return Registry.use(
                context,
                registry -> context.backend(WorkflowsClient.class)
                        .getWorkflow(input.getWorkflowId())
                        .map(Versioned::body)
                        .map(workflow -> show(
                                mapper.toHeading(workflow),
                                new ShownGraph(registry, Graphs.of(workflow, context)),
                                view,
                                input.getNodeId())));
    }

    private static GetWorkflowOutput show(
            GetWorkflowOutput heading, ShownGraph graph, String view, @Nullable String nodeId) {
        if (nodeId != null) {
            WorkflowNode node = graph.node(nodeId);
            return heading.node(node).edges(graph.edgesOf(node.getId()));
        }
        return switch (view) {
            case "outline" -> heading.outline(graph.outline());
            case "mermaid" -> heading.mermaid(graph.mermaid());
            default -> heading.graph(graph.whole());
        };
    }
}
