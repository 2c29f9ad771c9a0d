package dev.chartermcp.codegen.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a catalogue's tools take of a model's context, with every toolset on and in the mode that lists the most. */
public record TokenCost(Map<String, Integer> byTool) {
    /** How the figures come about, to follow one. */
    public static final String ESTIMATE = "at %d bytes a token".formatted(ToolEntry.BYTES_PER_TOKEN);

    public static TokenCost of(CatalogueContract catalogue) {
        return catalogue.listedModes().stream()
                .map(mode -> in(catalogue, mode))
                .max(Comparator.comparingLong(TokenCost::total))
                .orElseThrow();
    }

    private static TokenCost in(CatalogueContract catalogue, String mode) {
        Map<String, Integer> byTool = new LinkedHashMap<>();
        catalogue
                .toolsIn(mode)
                .forEach(tool -> byTool.put(tool.name(), tool.entry(mode).tokens()));
        return new TokenCost(Collections.unmodifiableMap(byTool));
    }

    public long total() {
        return byTool.values().stream().mapToLong(Integer::longValue).sum();
    }

    /** The three costliest tools, each with its figure. */
    public String largest() {
        return byTool.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(3)
                .map(tool -> "%s (%s)".formatted(tool.getKey(), figure(tool.getValue())))
                .collect(Collectors.joining(", "));
    }

    /** Such as {@code 12,400}, in any locale. */
    public static String figure(long tokens) {
        return String.format(Locale.ROOT, "%,d", tokens);
    }
}
