package dev.chartermcp.embedded.ignitionrag.retrieval;

import dev.chartermcp.embedded.ignitionrag.collections.RagSettings;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.LlmException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs the features of one search that need a language model. The search goes on without any that cannot run. */
record ModelSteps(Models models, RagSettings settings, List<String> log) {

    /**
     * Empty if the feature is off, is skipped or fails.
     *
     * @param useful whether it would help this query, which counts under {@code dynamicFeatureSelection}
     */
    <T> Optional<T> run(String feature, boolean useful, Function<Llm, T> step) {
        if (!settings.uses(feature)) {
            return Optional.empty();
        }
        if (!useful && settings.uses("dynamicFeatureSelection")) {
            log.add(feature + " skipped: this query does not need it");
            return Optional.empty();
        }
        return attempt(feature, step);
    }

    <T> Optional<T> attempt(String name, Function<Llm, T> step) {
        if (!models.configured()) {
            log.add(name + " skipped: no language model is configured (LLM_BASE_URL)");
            return Optional.empty();
        }
        try {
            T result = step.apply(models.byDefault());
            log.add(name);
            return Optional.of(result);
        } catch (LlmException failure) {
            log.add(name + " failed: " + failure.getMessage());
            return Optional.empty();
        }
    }
}
