package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.Locale;

/** The values of a collection's {@code defaultChunkingStrategy}. */
public enum Strategy {
    DEFAULT,
    MARKDOWN_HEADING,
    LEGAL_ARTICLE,
    REGULATORY_SECTION,
    CSV_ROW_GROUPED,
    EMAIL_THREAD,
    SEMANTIC;

    public static Strategy of(String id) {
        return valueOf(id.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
