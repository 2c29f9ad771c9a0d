package dev.chartermcp.embedded.ignitionrag.workflows;

import dev.chartermcp.api.ignitionrag.model.Validation;
import dev.chartermcp.api.ignitionrag.model.ValidationProblem;
import dev.chartermcp.nodes.graph.Problem;
import dev.chartermcp.nodes.validation.Verdict;
import java.util.List;

/** A verdict in the contract's shape. */
public final class Validations {
    private Validations() {}

    public static Validation of(Verdict verdict) {
        return new Validation()
                .valid(verdict.valid())
                .errors(of(verdict.errors()))
                .warnings(of(verdict.warnings()));
    }

    private static List<ValidationProblem> of(List<Problem> problems) {
        return problems.stream()
                .map(problem -> new ValidationProblem()
                        .type(problem.type())
                        .message(problem.message())
                        .fix(problem.fix())
                        .nodeId(problem.nodeId())
                        .edgeId(problem.edgeId()))
                .toList();
    }
}
