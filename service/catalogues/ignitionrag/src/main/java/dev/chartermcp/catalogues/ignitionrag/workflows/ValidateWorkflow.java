package dev.chartermcp.catalogues.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.api.ignitionrag.model.ValidationProblem;
import dev.chartermcp.api.ignitionrag.tools.ValidateWorkflowInput;
import dev.chartermcp.api.ignitionrag.tools.ValidateWorkflowOutput;
import dev.chartermcp.api.ignitionrag.tools.ValidateWorkflowTool;
import dev.chartermcp.catalogues.ignitionrag.Registry;
import dev.chartermcp.catalogues.ignitionrag.revisions.Versioned;
import dev.chartermcp.nodes.validation.GraphValidator;
import dev.chartermcp.spi.ToolContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The registry knows ports and configs, and the backend knows what exists and what it can run, so both are asked. */
public final class ValidateWorkflow implements ValidateWorkflowTool {
    private final WorkflowMapper mapper;

    ValidateWorkflow(WorkflowMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ValidateWorkflowOutput> call(ValidateWorkflowInput input, ToolContext context) {
        WorkflowsClient workflows = context.backend(WorkflowsClient.class);
        return Registry.use(
                context,
                registry -> workflows
                        .getWorkflow(input.getWorkflowId())
                        .map(Versioned::body)
                        .map(workflow -> new GraphValidator(registry)
                                .validate(Graphs.of(workflow, context), workflow.getDefaultCollectionId()))
                        .map(mapper::toValidation)
                        .zipWhen(ours -> workflows.validateWorkflow(input.getWorkflowId()), ValidateWorkflow::merge)
                        .map(mapper::toOutput));
    }

    /** A problem that both report appears once, and as an error if either holds it to be one. */
    private static Validation merge(Validation ours, Validation theirs) {
        Set<Identity> seen = new HashSet<>();
        List<ValidationProblem> errors = unseen(seen, ours.getErrors(), theirs.getErrors());
        List<ValidationProblem> warnings = unseen(seen, ours.getWarnings(), theirs.getWarnings());
        return new Validation()
                .valid(theirs.getValid() && errors.isEmpty())
                .errors(errors)
                .warnings(warnings);
    }

    private static List<ValidationProblem> unseen(
            Set<Identity> seen, List<ValidationProblem> ours, List<ValidationProblem> theirs) {
        return Stream.concat(ours.stream(), theirs.stream())
                .filter(problem ->
                        seen.add(new Identity(problem.getMessage(), problem.getNodeId(), problem.getEdgeId())))
                .toList();
    }

    private record Identity(
            String message,
            @Nullable String nodeId,
            @Nullable String edgeId) {}
}
