package dev.chartermcp.embedded.llm;

import java.util.List;

/** One turn of a conversation with a model. */
public sealed interface Message {
    String text();

    record Instructions(String text) implements Message {}

    record User(String text) implements Message {}

    record Assistant(String text, List<ToolCall> toolCalls, Reasoning reasoning) implements Message {}

    record ToolResult(ToolCall call, String text) implements Message {}

    static Message system(String text) {
        return new Instructions(text);
    }

    static Message user(String text) {
        return new User(text);
    }

    static Message assistant(String text) {
        return new Assistant(text, List.of(), Reasoning.NONE);
    }
}
