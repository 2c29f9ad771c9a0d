package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Splits a text at its headings, and starts each passage with the trail of headings above it. */
final class Outline {
    private static final int MAX_TITLE_CHARS = 120;
    private static final int MAX_TRAIL_CHARS = 250;

    /** A heading that fills the text from {@code start} to {@code end}. A lower level is an outer one. */
    record Heading(int start, int end, int level, String title) {
        /** False where the heading runs on into its section, as in text that has lost its line breaks. */
        boolean standsAlone() {
            return end - start <= 2 * MAX_TITLE_CHARS && title.length() <= MAX_TITLE_CHARS;
        }
    }

    private Outline() {}

    static List<String> split(String text, List<Heading> headings) {
        if (headings.isEmpty()) {
            return List.of();
        }
        Chunks chunks = new Chunks();
        chunks.add(Prose.split(text.substring(0, headings.get(0).start())));
        NavigableMap<Integer, String> titles = new TreeMap<>();
        for (int i = 0; i < headings.size(); i++) {
            Heading heading = headings.get(i);
            Heading next = i + 1 < headings.size() ? headings.get(i + 1) : null;
            titles.tailMap(heading.level(), true).clear();
            if (heading.standsAlone() && !heading.title().isEmpty()) {
                titles.put(heading.level(), heading.title());
            }
            String body = text.substring(
                    heading.standsAlone() ? heading.end() : heading.start(),
                    next == null ? text.length() : next.start());
            if (!body.isBlank()) {
                chunks.add(Prose.under(trail(titles), body));
            } else if (next == null || next.level() <= heading.level()) {
                chunks.add(Prose.split(trail(titles)));
            }
        }
        return chunks.toList();
    }

    /** The outermost titles give way when the trail grows long. */
    private static String trail(NavigableMap<Integer, String> titles) {
        String trail = String.join(" > ", titles.values());
        return trail.length() <= MAX_TRAIL_CHARS ? trail : trail(titles.tailMap(titles.firstKey(), false));
    }
}
