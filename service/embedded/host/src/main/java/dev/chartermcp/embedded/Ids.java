package dev.chartermcp.embedded;

import dev.chartermcp.common.Unguessable;

/** Ids and secrets that nobody can guess. */
public final class Ids {
    private Ids() {}

    /** An id such as {@code col_4f1c9a0b7d2e6c35a819}: short enough for a model to copy, and it shows its kind. */
    public static String next(String prefix) {
        return prefix + "_" + Unguessable.hex(10);
    }

    public static String secret(String prefix) {
        return prefix + "_" + Unguessable.hex(24);
    }
}
