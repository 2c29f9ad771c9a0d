package dev.chartermcp.embedded.ignitionrag.stored;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The contract lets most lists be absent or null, and both mean empty. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    /**
     * What {@code after} holds and {@code before} did not. Only new references are checked, so that one whose target
     * has gone blocks no other change.
     */
    public static <T> List<T> added(@Nullable List<T> before, @Nullable List<T> after) {
        Set<T> known = new HashSet<>(orEmpty(before));
        return orEmpty(after).stream().filter(known::add).toList();
    }
}
