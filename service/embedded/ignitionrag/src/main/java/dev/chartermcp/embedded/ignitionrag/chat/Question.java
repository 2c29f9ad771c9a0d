package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.ChatMessage;
import dev.chartermcp.api.ignitionrag.model.ChatRequest;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Unicode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is asked.
 *
 * @param sessionId the conversation that remembers this turn, if any
 * @param history stands in, for this question, for what that conversation remembers
 */
public record Question(
        String text,
        Depth depth,
        @Nullable String sessionId,
        @Nullable List<ChatMessage> history) {
    private static final int MAX_LENGTH = 100_000;

    public Question {
        if (text.isBlank() || text.length() > MAX_LENGTH) {
            throw ApiException.invalid("query must be a text of 1 to " + MAX_LENGTH + " characters.");
        }
        Unicode.requireWhole("query", text);
    }

    static Question of(ChatRequest request) {
        Depth depth = "deep".equals(request.getDepth()) ? Depth.DEEP : Depth.QUICK;
        return new Question(request.getQuery(), depth, request.getSessionId(), request.getHistory());
    }
}
