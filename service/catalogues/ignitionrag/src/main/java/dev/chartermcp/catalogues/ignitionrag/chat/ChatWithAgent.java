package dev.chartermcp.catalogues.ignitionrag.chat;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.ChatClient;
import dev.chartermcp.api.ignitionrag.model.ChatRequest;
import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentInput;
import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentOutput;
import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentTool;
import dev.chartermcp.catalogues.ignitionrag.Deadlines;
import dev.chartermcp.spi.ToolContext;
import java.util.UUID;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;

public final class ChatWithAgent implements ChatWithAgentTool {
    @Override
    public Mono<ChatWithAgentOutput> call(ChatWithAgentInput input, ToolContext context) {
        String sessionId =
                requireNonNullElse(input.getSessionId(), UUID.randomUUID().toString());
        ChatRequest request =
                new ChatRequest().query(input.getQuery()).sessionId(sessionId).depth(input.getDepth());
        return Mono.defer(() -> {
            Transcript transcript = new Transcript(context::progress);
            return context.backend(ChatClient.class)
                    .streamChat(input.getAgentId(), request)
                    .doOnNext(transcript::add)
                    .onErrorMap(JacksonException.class, mismatch -> Sources.unfit())
                    .any(event -> transcript.isDone())
                    .flatMap(done -> done ? Mono.just(transcript.completed()) : Mono.error(transcript.cutOff()))
                    .timeout(Deadlines.usable(context), Mono.fromSupplier(transcript::partial))
                    .map(output -> output.agentId(input.getAgentId()).sessionId(sessionId));
        });
    }
}
