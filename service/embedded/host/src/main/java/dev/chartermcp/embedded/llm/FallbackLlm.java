package dev.chartermcp.embedded.llm;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Asks a second model when the first fails. */
record FallbackLlm(Llm first, Llm second) implements Llm {
    @Override
    public Completion complete(Prompt prompt) {
        try {
            return first.complete(prompt);
        } catch (LlmException failure) {
            return after(failure, () -> second.complete(prompt.model(null)));
        }
    }

    @Override
    public Completion stream(Prompt prompt, Consumer<String> onToken) {
        AtomicBoolean begun = new AtomicBoolean();
        try {
            return first.stream(prompt, onToken.andThen(token -> begun.set(true)));
        } catch (LlmException failure) {
            // The reader already has half of one answer; a second would be glued to it.
            if (begun.get()) {
                throw failure;
            }
            return after(failure, () -> second.stream(prompt.model(null), onToken));
        }
    }

    private static Completion after(LlmException failure, Supplier<Completion> retry) {
        try {
            return retry.get();
        } catch (LlmException again) {
            throw new LlmException(
                    failure.status(),
                    failure.code(),
                    failure.getMessage() + " The fallback failed too: " + again.getMessage());
        }
    }
}
