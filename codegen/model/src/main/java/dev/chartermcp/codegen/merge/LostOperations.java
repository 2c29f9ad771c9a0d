package dev.chartermcp.codegen.merge;

import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.choice.Candidate;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.source.Source;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** Decides what becomes of the operations in the folder that the new draft lacks. */
record LostOperations(
        Sides<Version> versions, Function<String, Source> places, Map<String, String> skipped, Decisions decisions) {
    /** Whether {@code lost} goes, with its tools. It does unasked only if the author has done nothing with it. */
    boolean removes(Lineage lost) {
        Endpoint base = requireNonNull(lost.base());
        Endpoint ours = requireNonNull(lost.ours());
        JsonNode drafted = versions.base().tool(Objects.requireNonNullElse(lost.draftedTool(), ""));
        List<String> edited = lost.ourTools().stream()
                .filter(name -> !Trees.same(drafted, versions.ours().tool(name)))
                .toList();
        String fault = skipped.getOrDefault(base.label(), skipped.get(base.path()));
        String what = fault == null
                ? "%s is no longer in the description, or no longer chosen".formatted(base.label())
                : "%s can no longer be imported (%s)".formatted(base.label(), StringUtils.stripEnd(fault, "."));
        List<String> atStake = fault == null ? edited : lost.ourTools();
        if (!atStake.isEmpty()) {
            return decisions.takesTheirs(
                    places.apply(Version.toolFile(atStake.get(0)))
                            .find("backend.operationId")
                            .at(),
                    "%s, but you %s %s for it."
                            .formatted(
                                    what, edited.isEmpty() ? "have" : "edited or wrote", String.join(", ", atStake)));
        }
        Location at = ours.placeIn(places.apply(OPENAPI_FILE)).at();
        if (OperationIds.hasJob(versions.ours().manifest(), ours.id())) {
            return decisions.takesTheirs(at, what + ", but catalogue.yaml has the server call it.");
        }
        return (ours.label().equals(base.label()) && Trees.same(ownPartsOf(base), ownPartsOf(ours)))
                || decisions.takesTheirs(at, what + ", but you edited it.");
    }

    private static JsonNode ownPartsOf(Endpoint operation) {
        return operation.json().deepCopy().without(Candidate.DESCRIBED_AS);
    }
}
