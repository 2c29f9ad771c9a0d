package dev.chartermcp.embedded.llm;

import dev.chartermcp.common.Variables;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * A language model. Every call blocks, ends early if its thread is interrupted, and fails with an {@link LlmException}.
 */
public interface Llm {
    Completion complete(Prompt prompt);

    /** Like {@link #complete}, and hands each piece of text to {@code onToken}, on this thread, as it arrives. */
    Completion stream(Prompt prompt, Consumer<String> onToken);

    /** An answer that conforms to {@code schema}. A model that gets it wrong is told why and asked once more. */
    default JsonNode structured(Prompt prompt, JsonNode schema) {
        return new StructuredAnswer(schema).from(this, prompt);
    }

    /** This model, with {@code fallback} answering whenever this one fails before its first token. */
    default Llm withFallback(Llm fallback) {
        return new FallbackLlm(this, fallback);
    }

    /** Another model at the same endpoint. */
    default Llm withModel(String model) {
        return new NamedModel(this, model);
    }

    static Llm at(LlmEndpoint endpoint) {
        return new OpenAiCompatibleLlm(endpoint);
    }

    /** The model that the settings name, or {@link #missing()}. */
    static Llm from(Variables variables) {
        return LlmEndpoint.from(variables).map(Llm::at).orElseGet(Llm::missing);
    }

    /** Stands where no model is configured, and refuses every call by saying how to configure one. */
    static Llm missing() {
        return new Llm() {
            @Override
            public Completion complete(Prompt prompt) {
                throw LlmException.notConfigured();
            }

            @Override
            public Completion stream(Prompt prompt, Consumer<String> onToken) {
                throw LlmException.notConfigured();
            }
        };
    }
}
