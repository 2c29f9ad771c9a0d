package dev.chartermcp.embedded.llm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a model is asked. Whatever is null is left to the endpoint.
 *
 * @param schema the JSON Schema that the endpoint is asked to follow; see {@link Llm#structured}
 */
public record Prompt(
        List<Message> messages,
        List<ToolDefinition> tools,
        @Nullable String model,
        @Nullable Double temperature,
        @Nullable Integer maxTokens,
        @Nullable JsonNode schema) {

    public static Prompt of(String text) {
        return of(List.of(Message.user(text)));
    }

    public static Prompt of(List<Message> messages) {
        return new Prompt(List.copyOf(messages), List.of(), null, null, null, null);
    }

    /** Adds to the system message. There is only ever one, as some models' chat templates refuse a second. */
    public Prompt system(@Nullable String instructions) {
        if (instructions == null || instructions.isBlank()) {
            return this;
        }
        List<Message> all = new ArrayList<>(messages);
        if (!all.isEmpty() && all.get(0) instanceof Message.Instructions earlier) {
            all.set(0, Message.system(earlier.text() + "\n\n" + instructions));
        } else {
            all.add(0, Message.system(instructions));
        }
        return new Prompt(List.copyOf(all), tools, model, temperature, maxTokens, schema);
    }

    /** The conversation with one more turn. */
    public Prompt then(Message next) {
        List<Message> all = Stream.concat(messages.stream(), Stream.of(next)).toList();
        return new Prompt(all, tools, model, temperature, maxTokens, schema);
    }

    public Prompt tools(List<ToolDefinition> offered) {
        return new Prompt(messages, List.copyOf(offered), model, temperature, maxTokens, schema);
    }

    public Prompt model(@Nullable String name) {
        return new Prompt(messages, tools, name, temperature, maxTokens, schema);
    }

    public Prompt temperature(@Nullable Double value) {
        return new Prompt(messages, tools, model, value, maxTokens, schema);
    }

    public Prompt maxTokens(@Nullable Integer limit) {
        return new Prompt(messages, tools, model, temperature, limit, schema);
    }

    Prompt schema(JsonNode shape) {
        return new Prompt(messages, tools, model, temperature, maxTokens, shape);
    }
}
