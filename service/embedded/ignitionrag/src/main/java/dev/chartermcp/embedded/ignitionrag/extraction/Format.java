package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.Locale;
import java.util.Optional;

/** The kinds of document that are read in different ways. */
public enum Format {
    TEXT,
    MARKDOWN,
    HTML,
    CSV,
    EMAIL,
    PDF,
    DOCX,
    RTF;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Format ofFilename(String filename) {
        return switch (filename.substring(filename.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "md", "markdown", "mdx" -> MARKDOWN;
            case "html", "htm", "xhtml" -> HTML;
            case "csv", "tsv" -> CSV;
            case "eml", "mbox" -> EMAIL;
            default -> TEXT;
        };
    }

    /** Empty for a type that says too little, as {@code text/plain} does of a Markdown file in a repository. */
    static Optional<Format> ofMediaType(String mediaType) {
        return switch (mediaType) {
            case "text/markdown" -> Optional.of(MARKDOWN);
            case "text/html", "application/xhtml+xml" -> Optional.of(HTML);
            case "text/csv", "text/tab-separated-values" -> Optional.of(CSV);
            case "message/rfc822", "application/mbox" -> Optional.of(EMAIL);
            default -> Optional.empty();
        };
    }
}
