package dev.chartermcp.nodes.graph;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A request that cannot be met, with every reason. */
public final class RefusedException extends RuntimeException {
    private final transient List<Problem> problems;

    public RefusedException(List<Problem> problems) {
        super(problems.stream().map(Problem::message).collect(joining(" ")), null, false, false);
        this.problems = List.copyOf(problems);
    }

    public RefusedException(String type, String message, String fix) {
        this(List.of(new Problem(type, message, fix)));
    }

    /** At least one. */
    public List<Problem> problems() {
        return problems;
    }
}
