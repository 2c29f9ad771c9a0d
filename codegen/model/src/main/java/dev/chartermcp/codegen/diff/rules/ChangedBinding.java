package dev.chartermcp.codegen.diff.rules;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.spi.contract.Binding;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What a call does with arguments whose schema has not changed: where they go, for whom, and what comes back. */
public final class ChangedBinding implements ChangeRule<CallableName> {
    @Override
    public void judge(Pair<CallableName> names, Verdicts verdicts) {
        Binding before = names.before().tool().binding();
        Binding after = names.after().tool().binding();
        if (before != null && after != null) {
            judgeRequest(names, new Pair<>(before, after), verdicts);
            judgeResult(names.before().tool(), new Pair<>(before, after), verdicts);
        } else if (before != null) {
            callerFields(before)
                    .forEach((field, part) -> verdicts.breaking(
                            "It filled %s with the caller's %s, which a handler cannot be shown to do."
                                    .formatted(field, part)));
            fixedFields(before)
                    .forEach((field, value) -> verdicts.breaking(
                            "It fixed %s to %s, which a handler cannot be shown to do.".formatted(field, value)));
        } else if (after != null) {
            verdicts.breaking("It is now bound to %s, so nothing makes the checks that its handler made."
                    .formatted(after.operationId()));
        } else {
            judgeRetiredArguments(names, verdicts);
        }
    }

    private static void judgeRequest(Pair<CallableName> names, Pair<Binding> pair, Verdicts verdicts) {
        Pair<String> operation = pair.map(Binding::operationId);
        if (operation.differs()) {
            verdicts.breaking("It called %s, and now calls %s.".formatted(operation.before(), operation.after()));
        }
        new Pair<>(targets(names.before(), pair.before()), targets(names.after(), pair.after()))
                .kept(all -> all)
                .forEach((argument, target) -> judgeTarget(argument, target, verdicts));
        judgeEntries(
                pair.map(ChangedBinding::callerFields),
                field -> true,
                (field, part) -> verdicts.breaking("It filled %s with %s, and now with %s."
                        .formatted(field, ofCaller(part.before()), ofCaller(part.after()))));
        judgeEntries(
                pair.map(ChangedBinding::fixedFields),
                field -> true,
                (field, value) -> verdicts.breaking("For %s it sent %s, and now sends %s."
                        .formatted(
                                field,
                                value.before().orElse("no fixed value"),
                                value.after().orElse("no fixed value"))));
    }

    private static void judgeResult(ToolContract old, Pair<Binding> pair, Verdicts verdicts) {
        Pair<String> wrap = pair.map(binding -> binding.wrap() == null ? "the result" : "in " + binding.wrap());
        if (wrap.differs()) {
            verdicts.breaking("The reply was %s, and is now %s.".formatted(wrap.before(), wrap.after()));
        }
        Pair<Map<String, String>> filled = pair.map(ChangedBinding::filledProperties);
        Set<String> listed =
                old.output() == null ? Set.of() : old.output().properties().keySet();
        judgeEntries(
                filled,
                name -> listed.contains(name) || filled.before().containsKey(name),
                (name, source) -> verdicts.in(Flow.OUTPUT)
                        .at(name)
                        .breaking("It was %s, and is now %s."
                                .formatted(
                                        source.before().orElse("left to the reply"),
                                        source.after().orElse("left to the reply"))));
    }

    /** An argument may be renamed under its alias. It may not take the place of another that is still there. */
    private static void judgeRetiredArguments(Pair<CallableName> names, Verdicts verdicts) {
        Set<String> arguments = names.after().tool().input().properties().keySet();
        for (String current : names.before().tool().input().properties().keySet()) {
            String written = names.before().writtenAs(current);
            String now = names.after().retiredArguments().getOrDefault(written, written);
            if (arguments.contains(current) && arguments.contains(now)) {
                judgeTarget(written, new Pair<>(current, now), verdicts);
            }
        }
    }

    private static void judgeTarget(String argument, Pair<String> target, Verdicts verdicts) {
        if (target.differs()) {
            verdicts.in(Flow.INPUT)
                    .at(argument)
                    .breaking("It went to %s, and now goes to %s.".formatted(target.before(), target.after()));
        }
    }

    /** Reports each {@code reliedOn} key that is lost, gained or given another value. */
    private static void judgeEntries(
            Pair<Map<String, String>> pair,
            Predicate<String> reliedOn,
            BiConsumer<String, Pair<Optional<String>>> report) {
        for (String key : Sets.union(pair.before().keySet(), pair.after().keySet())) {
            Pair<Optional<String>> value = pair.map(all -> Optional.ofNullable(all.get(key)));
            if (reliedOn.test(key) && value.differs()) {
                report.accept(key, value);
            }
        }
    }

    private static Map<String, String> targets(CallableName name, Binding binding) {
        Map<String, String> targets = new LinkedHashMap<>();
        binding.arguments()
                .forEach(route -> targets.put(name.writtenAs(route.source()), describe(route.place(), route.name())));
        return targets;
    }

    private static Map<String, String> callerFields(Binding binding) {
        Map<String, String> fields = new LinkedHashMap<>();
        binding.callerFields().forEach(route -> fields.put(describe(route.place(), route.name()), route.source()));
        return fields;
    }

    private static Map<String, String> fixedFields(Binding binding) {
        Map<String, String> fields = new LinkedHashMap<>();
        binding.fixed().stream()
                .filter(fixed -> !fixed.value().isNull() || fixed.place() == Binding.Place.BODY_FIELD)
                .forEach(fixed -> fields.put(
                        describe(fixed.place(), fixed.name()), fixed.value().toString()));
        return fields;
    }

    private static Map<String, String> filledProperties(Binding binding) {
        Map<String, String> filled = new LinkedHashMap<>();
        binding.copy().forEach((name, source) -> filled.put(name, "a copy of " + source));
        binding.constants().forEach((name, value) -> filled.put(name, "always " + value));
        return filled;
    }

    private static String ofCaller(Optional<String> part) {
        return part.map(name -> "the caller's " + name).orElse("nothing of the caller's");
    }

    private static String describe(Binding.Place place, String name) {
        return switch (place) {
            case PATH -> "the path parameter " + name;
            case QUERY -> "the query parameter " + name;
            case COOKIE -> "the cookie " + name;
            case HEADER -> "the header " + name;
            case BODY_FIELD -> "the body field " + name;
            case WHOLE_BODY -> "the whole body";
        };
    }
}
