package dev.chartermcp.codegen.merge;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Location;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** Gathers what a merge has to tell its user, and settles the conflicts that the user has already decided. */
public final class Decisions {
    /** Whose way a conflict goes. */
    public enum Side {
        OURS,
        THEIRS
    }

    private static final int MAX_SHOWN = 160;

    private final Function<Location, Optional<Side>> decided;
    private final Set<Conflict> conflicts = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** {@code decided} gives the side that the user chose for a place, if any. */
    public Decisions(Function<Location, Optional<Side>> decided) {
        this.decided = decided;
    }

    /** In order of file and position. */
    public List<Conflict> conflicts() {
        return conflicts.stream().sorted(Comparator.comparing(Conflict::at)).toList();
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** For one that only an edit can resolve. */
    public void conflict(Location at, String message, String hint) {
        conflicts.add(new Conflict(at, message, hint));
    }

    public void note(String text) {
        notes.add(Diagnostic.oneLine(text));
    }

    /** Whether the description has its way. Until the user decides, it is a conflict, and the merge goes on with ours. */
    boolean takesTheirs(Location at, String message) {
        Optional<Side> side = decided.apply(at);
        side.ifPresentOrElse(
                chosen -> note("%s: %s %s"
                        .formatted(
                                at,
                                message,
                                chosen == Side.OURS ? "Kept yours, as asked." : "Took the description's, as asked.")),
                () -> conflict(
                        at,
                        message,
                        "Add --keep %1$s to keep yours, or --take %1$s to follow the description.".formatted(at)));
        return side.equals(Optional.of(Side.THEIRS));
    }

    static String shown(JsonNode value) {
        return value.isMissingNode() ? "nothing" : StringUtils.abbreviate(value.toString(), MAX_SHOWN);
    }
}
