package dev.chartermcp.catalogues.ignitionrag.background;

import dev.chartermcp.api.ignitionrag.client.ChatClient;
import dev.chartermcp.api.ignitionrag.model.ChatRequest;
import dev.chartermcp.api.ignitionrag.tools.StartChatInput;
import dev.chartermcp.api.ignitionrag.tools.StartChatOutput;
import dev.chartermcp.api.ignitionrag.tools.StartChatTool;
import dev.chartermcp.spi.ToolContext;
import java.util.Objects;
import java.util.UUID;
import reactor.core.publisher.Mono;

/** Not bound, because the backend requires a session id that the caller may leave out. */
public final class StartChat implements StartChatTool {
    @Override
    public Mono<StartChatOutput> call(StartChatInput input, ToolContext context) {
        String sessionId = Objects.requireNonNullElseGet(
                input.getSessionId(), () -> UUID.randomUUID().toString());
        return context.backend(ChatClient.class)
                .startChat(
                        input.getAgentId(),
                        new ChatRequest()
                                .query(input.getQuery())
                                .depth(input.getDepth())
                                .sessionId(sessionId))
                .map(chat -> new StartChatOutput()
                        .chatId(chat.getChatId())
                        .status(chat.getStatus())
                        .sessionId(sessionId));
    }
}
