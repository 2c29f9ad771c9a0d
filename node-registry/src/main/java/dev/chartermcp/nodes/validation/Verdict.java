package dev.chartermcp.nodes.validation;

import dev.chartermcp.nodes.graph.Problem;
import java.util.List;

/** Errors stop a workflow from running; warnings do not. */
public record Verdict(List<Problem> errors, List<Problem> warnings) {
    public boolean valid() {
        return errors.isEmpty();
    }
}
