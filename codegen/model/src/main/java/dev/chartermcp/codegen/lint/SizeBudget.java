package dev.chartermcp.codegen.lint;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Continuation;
import java.util.Comparator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Checks that a catalogue leaves room in a model's context. The cursor and the notice that every tool gains are not
 * counted, as an author cannot trim them.
 */
public final class SizeBudget {
    static final int CATALOGUE_BYTES = 40 * 1024;

    /** 5,000 tokens, at four bytes each. */
    static final int TOOL_BYTES = 20_000;

    private SizeBudget() {}

    /** The names, descriptions and input schemas that {@code mode} lists with every toolset on, as compact JSON. */
    public static int bytes(CatalogueContract catalogue, String mode) {
        return catalogue.toolsIn(mode).stream()
                .mapToInt(tool -> bytes(tool, mode))
                .sum();
    }

    /** Whether the catalogue or one of its tools is over the budget, waived or not. */
    public static boolean isExceeded(CatalogueContract catalogue) {
        return catalogue.listedModes().stream().anyMatch(mode -> {
            int total = 0;
            for (ToolContract tool : catalogue.toolsIn(mode)) {
                total += bytes(tool, mode);
                if (total > CATALOGUE_BYTES || size(withoutContinuation(tool, mode)) > TOOL_BYTES) {
                    return true;
                }
            }
            return false;
        });
    }

    static void check(CatalogueContract catalogue, Findings findings) {
        if (findings.waives(Rule.SIZE_BUDGET)) {
            return;
        }
        if (catalogue.manifest().listing() == Catalogue.Listing.SEARCH) {
            return;
        }
        for (String mode : catalogue.listedModes()) {
            int bytes = bytes(catalogue, mode);
            if (bytes > CATALOGUE_BYTES) {
                String largest = catalogue.toolsIn(mode).stream()
                        .sorted(Comparator.comparingInt(tool -> -bytes(tool, mode)))
                        .limit(3)
                        .map(tool -> "%s (%d)".formatted(tool.name(), bytes(tool, mode)))
                        .collect(joining(", "));
                findings.add(
                        catalogue.source().get("name").at(),
                        Rule.SIZE_BUDGET,
                        "Names, descriptions and input schemas take %d bytes, of %d.".formatted(bytes, CATALOGUE_BYTES),
                        "Trim them, or split the catalogue. The largest are %s.".formatted(largest));
                return;
            }
        }
    }

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        if (findings.waives(Rule.SIZE_BUDGET)) {
            return;
        }
        int bytes = catalogue.listedModes().stream()
                .mapToInt(mode -> size(withoutContinuation(tool, mode)))
                .max()
                .orElse(0);
        if (bytes > TOOL_BYTES) {
            findings.add(
                    tool.source().get("name").at(),
                    Rule.SIZE_BUDGET,
                    "The tool is listed in %d bytes, which is over about 5,000 tokens.".formatted(bytes),
                    "Trim its schemas to %d bytes, or split it.".formatted(TOOL_BYTES));
        }
    }

    private static int bytes(ToolContract tool, String mode) {
        return size(withoutContinuation(tool, mode).retain("name", "description", "inputSchema"));
    }

    private static ObjectNode withoutContinuation(ToolContract tool, String mode) {
        ObjectNode listing = tool.listing(mode);
        removeAdded(listing.path("inputSchema"), tool.enforcedInput());
        tool.enforcedOutput().ifPresent(output -> removeAdded(listing.path("outputSchema"), output));
        return listing;
    }

    private static void removeAdded(JsonNode listed, Schema enforced) {
        if (listed.get("properties") instanceof ObjectNode properties) {
            properties.remove(Continuation.nameIn(enforced.toJson(), ""));
        }
    }

    private static int size(JsonNode json) {
        return Json.MAPPER.writeValueAsBytes(json).length;
    }
}
