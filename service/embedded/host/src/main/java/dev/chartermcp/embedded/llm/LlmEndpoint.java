package dev.chartermcp.embedded.llm;

import dev.chartermcp.common.Variables;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a model is served.
 *
 * @param baseUrl what precedes {@code /chat/completions}
 * @param model the model asked for when a prompt names none
 * @param timeout how long one answer may take, from the request to its last token
 */
public record LlmEndpoint(URI baseUrl, @Nullable String apiKey, String model, Duration timeout) {
    public LlmEndpoint {
        // Providers' own examples show the whole route, and people paste it.
        baseUrl = URI.create(baseUrl.toString().replaceFirst("(/chat/completions)?/*$", ""));
    }

    /** The endpoint in {@code LLM_BASE_URL}, if that is set. Mistakes are recorded in {@code variables}. */
    public static Optional<LlmEndpoint> from(Variables variables) {
        Optional<URI> url = variables.url("LLM_BASE_URL");
        Optional<String> model = variables.text("LLM_MODEL");
        if (url.isPresent() && model.isEmpty()) {
            variables.problem("LLM_BASE_URL is set without LLM_MODEL; name a model that the endpoint serves.");
        }
        String key = variables.text("LLM_API_KEY").orElse(null);
        Duration timeout = timeout(variables);
        return url.flatMap(base -> model.map(name -> new LlmEndpoint(base, key, name, timeout)));
    }

    public static Duration timeout(Variables variables) {
        return Duration.ofSeconds(variables.integer("LLM_TIMEOUT_SECONDS", 120, 1, 3600));
    }

    public LlmEndpoint withModel(String other) {
        return new LlmEndpoint(baseUrl, apiKey, other, timeout);
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return model + " at " + baseUrl;
    }
}
