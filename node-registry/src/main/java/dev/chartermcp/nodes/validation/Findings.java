package dev.chartermcp.nodes.validation;

import dev.chartermcp.nodes.graph.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers the problems that the rules find. */
final class Findings {
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    void error(Problem problem) {
        errors.add(problem);
    }

    void warning(Problem problem) {
        warnings.add(problem);
    }

    /** An error, unless parts of the graph that the registry does not know might account for it. */
    void errorUnless(boolean foreign, Problem problem) {
        (foreign ? warnings : errors).add(problem);
    }

    Verdict verdict() {
        return new Verdict(List.copyOf(errors), List.copyOf(warnings));
    }
}
