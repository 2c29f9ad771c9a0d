package dev.chartermcp.codegen.sync;

import java.util.SortedMap;
import java.util.SortedSet;

/** The files to write and to remove, by their paths in a folder. */
record Changes(SortedMap<String, byte[]> written, SortedSet<String> removed) {
    boolean isEmpty() {
        return written.isEmpty() && removed.isEmpty();
    }
}
