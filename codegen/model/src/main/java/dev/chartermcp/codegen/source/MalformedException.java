package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Location;

/** Ends the reading of one file. */
final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Location at;
    private final String problem;

    MalformedException(Location at, String problem) {
        super(problem);
        this.at = at;
        this.problem = problem;
    }

    Location at() {
        return at;
    }

    String problem() {
        return problem;
    }
}
