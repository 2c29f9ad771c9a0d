package dev.chartermcp.mcp;

import java.util.Optional;

/** The revisions of MCP that are spoken here, oldest first. */
public enum Revision {
    V2024_11_05,
    V2025_03_26,
    V2025_06_18,
    V2025_11_25,
    V2026_07_28;

    private static final Revision[] ALL = values();

    private final String date = name().substring(1).replace('_', '-');

    public static Optional<Revision> of(String date) {
        for (Revision revision : ALL) {
            if (revision.date.equals(date)) {
                return Optional.of(revision);
            }
        }
        return Optional.empty();
    }

    /** Its name on the wire, such as {@code 2025-11-25}. */
    public String date() {
        return date;
    }

    public boolean atLeast(Revision other) {
        return compareTo(other) >= 0;
    }

    /** Whether each request describes its client, where older revisions open with {@code initialize}. */
    public boolean modern() {
        return atLeast(V2026_07_28);
    }
}
