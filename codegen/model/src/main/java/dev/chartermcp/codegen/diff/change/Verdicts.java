package dev.chartermcp.codegen.diff.change;

import com.google.common.base.CaseFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a rule records what it finds. It knows the subject, direction and field, so that a rule need not. */
public record Verdicts(
        List<Change> changes, String subject, @Nullable Flow flow, String path, String rule) {
    public Verdicts(String subject) {
        this(new ArrayList<>(), subject, null, "", "");
    }

    public void breaking(String message) {
        record(true, message);
    }

    public void safe(String message) {
        record(false, message);
    }

    /** Some value that used to fit no longer does. */
    public void narrowed(String message) {
        record(flow == Flow.INPUT, message);
    }

    /** Some value fits that did not before, and every old one still does. */
    public void widened(String message) {
        record(flow == Flow.OUTPUT, message);
    }

    public void record(boolean breaking, String message) {
        changes.add(new Change(breaking, subject, flow, path, rule, message));
    }

    public Verdicts about(String kind, String name) {
        return new Verdicts(changes, subject + " " + kind + " " + name, flow, path, rule);
    }

    public Verdicts in(Flow direction) {
        return new Verdicts(changes, subject, direction, path, rule);
    }

    /** One step further in: a property's name, or something in brackets. */
    public Verdicts at(String step) {
        return new Verdicts(
                changes, subject, flow, path.isEmpty() || step.startsWith("[") ? path + step : path + "." + step, rule);
    }

    public <T> void apply(List<ChangeRule<T>> rules, Pair<T> pair) {
        for (ChangeRule<T> each : rules) {
            String id = CaseFormat.UPPER_CAMEL.to(
                    CaseFormat.LOWER_HYPHEN, each.getClass().getSimpleName());
            each.judge(pair, new Verdicts(changes, subject, flow, path, id));
        }
    }
}
