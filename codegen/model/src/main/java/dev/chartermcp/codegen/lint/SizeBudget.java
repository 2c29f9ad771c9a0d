package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.TokenCost;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.model.ToolEntry;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Continuation;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Checks that a catalogue leaves room in a model's context: within its own limit, or else the usual budget. */
public final class SizeBudget {
    static final int CATALOGUE_BYTES = 40 * 1024;

    private SizeBudget() {}

    /**
     * The names, descriptions and input schemas that {@code mode} lists with every toolset on, as compact JSON. The cursor
     * that every tool gains is not counted, as an author cannot trim it.
     */
    public static int bytes(CatalogueContract catalogue, String mode) {
        return catalogue.toolsIn(mode).stream()
                .mapToInt(tool -> bytes(tool, mode))
                .sum();
    }

    /** Whether listing all its tools would be over the usual budget, waived or not. */
    public static boolean isExceeded(CatalogueContract catalogue) {
        return catalogue.listedModes().stream().anyMatch(mode -> {
            int total = 0;
            for (ToolContract tool : catalogue.toolsIn(mode)) {
                total += bytes(tool, mode);
                if (total > CATALOGUE_BYTES || !tool.entry(mode).keepsArguments()) {
                    return true;
                }
            }
            return false;
        });
    }

    static void check(CatalogueContract catalogue, Findings findings) {
        if (catalogue.tokenLimit().isPresent()) {
            checkOwnLimit(catalogue, catalogue.tokenLimit().getAsLong(), findings);
        } else if (applies(catalogue, findings) && bytes(catalogue) > CATALOGUE_BYTES) {
            findings.add(
                    catalogue.source().get("name").at(),
                    Rule.SIZE_BUDGET,
                    use(catalogue).orElseThrow(),
                    "Trim them, or set \"listing: search\" or a tokenLimit in catalogue.yaml. In tokens, the largest are %s."
                            .formatted(TokenCost.of(catalogue).largest()));
        }
    }

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        if (applies(catalogue, findings)
                && !catalogue.listedModes().stream()
                        .allMatch(mode -> tool.entry(mode).keepsArguments())) {
            findings.add(
                    tool.source().get("name").at(),
                    Rule.SIZE_BUDGET,
                    "Its arguments alone, without their inner fields, are listed in over %d bytes."
                            .formatted(ToolEntry.MAX_BYTES),
                    "Shorten their descriptions, fix some of them, or split the tool.");
        }
    }

    /** How much of the usual budget it takes, if that holds for it. */
    static Optional<String> use(CatalogueContract catalogue) {
        if (catalogue.tokenLimit().isPresent() || !applies(catalogue, Waivers.of(catalogue.source(), new Findings()))) {
            return Optional.empty();
        }
        return Optional.of("Names, descriptions and input schemas take %d bytes, of %d."
                .formatted(bytes(catalogue), CATALOGUE_BYTES));
    }

    private static int bytes(CatalogueContract catalogue) {
        return catalogue.listedModes().stream()
                .mapToInt(mode -> bytes(catalogue, mode))
                .max()
                .orElse(0);
    }

    private static boolean applies(CatalogueContract catalogue, Findings findings) {
        return catalogue.manifest().listing() == Catalogue.Listing.ALL && !findings.waives(Rule.SIZE_BUDGET);
    }

    private static void checkOwnLimit(CatalogueContract catalogue, long limit, Findings findings) {
        TokenCost cost = TokenCost.of(catalogue);
        if (cost.total() > limit) {
            findings.add(
                    catalogue.source().get("tokenLimit").at(),
                    Rule.TOKEN_LIMIT,
                    "The tools take about %s tokens, %s, and the limit is %s."
                            .formatted(TokenCost.figure(cost.total()), TokenCost.ESTIMATE, TokenCost.figure(limit)),
                    "Trim them, as with backend.select, or raise the limit. The largest are %s."
                            .formatted(cost.largest()));
        }
    }

    private static int bytes(ToolContract tool, String mode) {
        ObjectNode listing = tool.listing(mode).retain("name", "description", "inputSchema");
        if (listing.at("/inputSchema/properties") instanceof ObjectNode properties) {
            properties.remove(Continuation.nameIn(tool.enforcedInput().toJson(), ""));
        }
        return Json.MAPPER.writeValueAsBytes(listing).length;
    }
}
