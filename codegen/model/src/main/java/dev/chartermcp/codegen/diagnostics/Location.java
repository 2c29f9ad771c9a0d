package dev.chartermcp.codegen.diagnostics;

import java.nio.file.Path;
import java.util.Comparator;

/** A place in a file. Lines and columns count from 1. */
public record Location(Path file, int line, int column) implements Comparable<Location> {
    private static final Comparator<Location> ORDER = Comparator.comparing(Location::file)
            .thenComparingInt(Location::line)
            .thenComparingInt(Location::column);

    public static Location startOf(Path file) {
        return new Location(file, 1, 1);
    }

    @Override
    public int compareTo(Location other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
