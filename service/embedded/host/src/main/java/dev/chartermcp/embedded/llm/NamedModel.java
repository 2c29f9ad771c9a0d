package dev.chartermcp.embedded.llm;

import java.util.function.Consumer;

/** Asks an endpoint for one model, sharing its connections with the others. */
record NamedModel(Llm endpoint, String model) implements Llm {
    @Override
    public Completion complete(Prompt prompt) {
        return endpoint.complete(prompt.model(model));
    }

    @Override
    public Completion stream(Prompt prompt, Consumer<String> onToken) {
        return endpoint.stream(prompt.model(model), onToken);
    }
}
