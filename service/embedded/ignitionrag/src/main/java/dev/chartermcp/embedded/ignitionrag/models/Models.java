package dev.chartermcp.embedded.ignitionrag.models;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.LlmConfig;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.operator.OperatorFile;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.LlmEndpoint;
import dev.chartermcp.embedded.llm.LlmException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The LLM configs: the one in the settings, then those of the operator's file. The first is the default. */
@Component
public final class Models {
    private static final String SETTINGS_ID = "default";

    private record Config(String id, String name, LlmEndpoint endpoint, Llm llm) {}

    private final Map<String, Config> configs = new LinkedHashMap<>();

    Models(Variables variables, OperatorFile file) {
        LlmEndpoint.from(variables).ifPresent(endpoint -> add(SETTINGS_ID, endpoint.model(), endpoint));
        for (OperatorFile.Model entry : file.models()) {
            String variable = entry.apiKeyEnv();
            String key = variable == null ? null : variables.text(variable).orElse(null);
            if (variable != null && key == null) {
                variables.problem("The LLM config \"%s\" takes its key from %s, which is not set."
                        .formatted(entry.id(), variable));
            }
            if (configs.containsKey(entry.id())) {
                variables.problem(
                        "The LLM config id \"%s\" is taken by LLM_BASE_URL; choose another.".formatted(entry.id()));
            }
            add(
                    entry.id(),
                    requireNonNullElse(entry.name(), entry.model()),
                    new LlmEndpoint(entry.baseUrl(), key, entry.model(), LlmEndpoint.timeout(variables)));
        }
    }

    public boolean configured() {
        return !configs.isEmpty();
    }

    /** Refuses, before any work is done, what cannot end without a model. */
    public void requireConfigured() {
        if (!configured()) {
            throw LlmException.notConfigured();
        }
    }

    public void require(String llmConfigId) {
        config(llmConfigId);
    }

    /** The default model. If there is none, every call to it fails with {@code LLM_NOT_CONFIGURED}. */
    public Llm byDefault() {
        return choose(null, null, null);
    }

    /**
     * The model behind a config, or the default one.
     *
     * @param model replaces that config's model, but not the fallback's, whose endpoint may not serve it
     */
    public Llm choose(@Nullable String llmConfigId, @Nullable String fallbackLlmConfigId, @Nullable String model) {
        if (!configured()) {
            return Llm.missing();
        }
        Llm first = config(requireNonNullElse(llmConfigId, defaultId())).llm();
        if (model != null && !model.isBlank()) {
            first = first.withModel(model.strip());
        }
        return fallbackLlmConfigId == null
                ? first
                : first.withFallback(config(fallbackLlmConfigId).llm());
    }

    List<LlmConfig> list() {
        return configs.values().stream()
                .map(config -> new LlmConfig()
                        .id(config.id())
                        .name(config.name())
                        .provider("openai-compatible")
                        .model(config.endpoint().model())
                        .isDefault(config.id().equals(defaultId())))
                .toList();
    }

    private String defaultId() {
        return configs.keySet().iterator().next();
    }

    private Config config(String id) {
        return Optional.ofNullable(configs.get(id)).orElseThrow(() -> ApiException.notFound("LLM config"));
    }

    private void add(String id, String name, LlmEndpoint endpoint) {
        configs.put(id, new Config(id, name, endpoint, Llm.at(endpoint)));
    }
}
