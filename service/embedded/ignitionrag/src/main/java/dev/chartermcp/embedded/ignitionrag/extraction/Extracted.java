package dev.chartermcp.embedded.ignitionrag.extraction;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A document's text, with Unix line ends and composed accents. */
public record Extracted(
        Format format, String text, @Nullable String title, List<String> warnings) {}
