package dev.chartermcp.core.search;

import static dev.chartermcp.core.search.Vocabulary.ENGLISH;

import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a request wants done, or what a tool does. */
enum Action {
    READ,
    CREATE,
    UPDATE,
    DELETE,
    /** A change of no particular kind, such as a merge. */
    WRITE;

    /** What a tool does. The verbs of its name and summary say more than its method: many APIs POST everything. */
    static Set<Action> of(Tool tool, @Nullable Operation operation, List<String> name, List<String> summary) {
        if (tool.readOnly()) {
            return Set.of(READ);
        }
        Set<Action> actions = EnumSet.noneOf(Action.class);
        Stream.concat(
                        name.stream().filter(ENGLISH::isPlainVerb),
                        summary.stream().limit(1))
                .filter(verb -> !verb.equals("post") && !verb.equals("put"))
                .map(verb -> ENGLISH.actionOf(List.of(verb)))
                .filter(Objects::nonNull)
                .forEach(actions::add);
        switch (operation == null ? "" : operation.method()) {
            case "DELETE" -> actions = EnumSet.of(DELETE);
            case "PATCH" -> actions.add(UPDATE);
            case "PUT" -> actions.addAll(actions.isEmpty() ? Set.of(CREATE, UPDATE) : Set.of(UPDATE));
            default -> {}
        }
        if (actions.isEmpty() || actions.equals(Set.of(READ))) {
            actions.add(WRITE);
        }
        return actions;
    }

    /** How well a tool that does {@code offered} suits a request for this. It is never 0, since the request was guessed at. */
    double fit(Set<Action> offered) {
        if (offered.contains(this)) {
            return 1;
        }
        if (this == READ || offered.equals(Set.of(READ))) {
            return 0.45;
        }
        if (this == DELETE || offered.contains(DELETE)) {
            return 0.6;
        }
        if (this == WRITE) {
            return 1;
        }
        return offered.contains(WRITE) ? 0.8 : 0.6;
    }
}
