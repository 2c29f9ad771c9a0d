package dev.chartermcp.codegen.diff.change;

/** Looks for one kind of change. Its id in reports is its class name, as in {@code removed-tool}. */
public interface ChangeRule<T> {
    void judge(Pair<T> pair, Verdicts verdicts);
}
