package dev.chartermcp.embedded.ignitionrag.executions;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.embedded.ignitionrag.engine.Engine;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.expressions.UserSchema;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerToolConfig;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Calls the workflows that have a trigger.tool node. */
@Component
public final class WorkflowTools {
    private final WorkflowStore workflows;

    // Looked up late: the engine's own executors call tools.
    private final ObjectProvider<Engine> engine;
    private final ObjectProvider<Executions> executions;

    WorkflowTools(WorkflowStore workflows, ObjectProvider<Engine> engine, ObjectProvider<Executions> executions) {
        this.workflows = workflows;
        this.engine = engine;
        this.executions = executions;
    }

    /** Nothing if there is no such workflow, or it has no configured trigger.tool node. */
    public Optional<WorkflowTool> describe(Tenant tenant, String workflowId) {
        return workflows.find(tenant, workflowId).flatMap(this::describe);
    }

    /** Throws an {@link ApiException} unless the workflow can be called as a tool. */
    public WorkflowTool require(Tenant tenant, String workflowId) {
        return require(workflows.require(tenant, workflowId));
    }

    /** Runs the workflow and waits for its output. Its failure is an {@link ApiException}; an interrupt cancels it. */
    public ObjectNode call(Tenant tenant, String workflowId, ObjectNode arguments, Consumer<String> onWarning) {
        Program program = workflows.require(tenant, workflowId);
        ObjectNode input = new UserSchema(require(program).parameters()).accept(arguments);
        LiveRun run = executions.getObject().start(tenant, program, trigger(program), "tool", input);
        Ending ending = run.await();
        run.warnings().forEach(onWarning);
        if (ending.output() instanceof ObjectNode output) {
            return output;
        }
        throw NodeFailure.because(
                requireNonNull(ending.code()),
                "In the workflow \"%s\": %s".formatted(program.workflow().getName(), ending.error()));
    }

    private WorkflowTool require(Program program) {
        return describe(program)
                .orElseThrow(() -> NodeFailure.because(
                        "NOT_A_TOOL", "The called workflow needs a trigger.tool node with a name and a description."));
    }

    private Optional<WorkflowTool> describe(Program program) {
        return trigger(program).stream()
                .flatMap(node -> engine.getObject().config(program, node, TriggerToolConfig.class).stream())
                .map(config -> new WorkflowTool(config.getName(), config.getDescription(), config.getParameters()))
                .findFirst();
    }

    private static List<Node> trigger(Program program) {
        return program.nodesOf(NodeType.TRIGGER_TOOL).stream().limit(1).toList();
    }
}
