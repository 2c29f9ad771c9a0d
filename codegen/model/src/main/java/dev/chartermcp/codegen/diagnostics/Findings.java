package dev.chartermcp.codegen.diagnostics;

import com.google.common.collect.Sets;
import dev.chartermcp.common.Nearest;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Gathers diagnostics, so that one run reports every problem. A problem in a shared shape is kept once. */
public final class Findings {
    private final SortedSet<Diagnostic> found;
    private final Set<String> waived;

    public Findings() {
        this(new TreeSet<>(), Set.of());
    }

    private Findings(SortedSet<Diagnostic> found, Set<String> waived) {
        this.found = found;
        this.waived = waived;
    }

    /** A view that adds to the same list, but leaves out the waivable rules with these ids. */
    public Findings waiving(Set<String> ruleIds) {
        return new Findings(found, Sets.union(waived, ruleIds));
    }

    /** Whether findings of {@code rule} are left out, so that a costly check may be too. */
    public boolean waives(Rule rule) {
        return rule.waivable() && waived.contains(rule.id());
    }

    public void add(Location at, Rule rule, String message, String hint) {
        if (!waives(rule)) {
            found.add(new Diagnostic(at, rule, message, hint));
        }
    }

    public void add(Diagnostic problem) {
        add(problem.at(), problem.rule(), problem.message(), problem.hint());
    }

    /** Reports {@code name} unless it is among the {@code known} names of its {@code kind}, and says whether it is. */
    public boolean requireKnown(Location at, String kind, String name, Collection<String> known) {
        if (!known.contains(name)) {
            String hint =
                    known.stream().allMatch(String::isEmpty) ? "None is declared." : Nearest.didYouMean(name, known);
            add(at, Rule.UNKNOWN_NAME, "There is no %s \"%s\".".formatted(kind, name), hint);
        }
        return known.contains(name);
    }

    /** In order of file and position. */
    public List<Diagnostic> all() {
        return List.copyOf(found);
    }

    /** Throws a {@link MisuseException} of {@code opening} and then all the findings, if there are any. */
    public void refuseIfAny(String opening) {
        if (!found.isEmpty()) {
            throw new MisuseException(opening + Diagnostic.report(all()));
        }
    }

    /** Takes out everything found so far. */
    public List<Diagnostic> drain() {
        List<Diagnostic> all = all();
        found.clear();
        return all;
    }
}
