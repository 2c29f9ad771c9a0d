package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.ChatRequest;
import dev.chartermcp.api.ignitionrag.model.ChatRun;
import dev.chartermcp.api.ignitionrag.server.ChatApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

@RestController
final class ChatController implements ChatApi {
    private final AgentRuntime runtime;
    private final BackgroundChats background;

    ChatController(AgentRuntime runtime, BackgroundChats background) {
        this.runtime = runtime;
        this.background = background;
    }

    @Override
    public Flux<ServerSentEvent<String>> streamChat(String agentId, ChatRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> events(tenant, runtime.ready(tenant, agentId), Question.of(request)))
                .flatMapMany(events -> events);
    }

    @Override
    public Mono<ChatRun> startChat(String agentId, ChatRequest request, ServerWebExchange exchange) {
        return Tenants.call(tenant -> background.start(tenant, agentId, request));
    }

    @Override
    public Mono<ChatRun> getChat(String chatId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> background.get(tenant, chatId));
    }

    @Override
    public Mono<ChatRun> cancelChat(String chatId, ServerWebExchange exchange) {
        return Tenants.call(tenant -> background.cancel(tenant, chatId));
    }

    private Flux<ServerSentEvent<String>> events(Tenant tenant, Agent agent, Question question) {
        return Flux.create(sink -> Blocking.start(() -> answer(tenant, agent, question, sink)));
    }

    private void answer(Tenant tenant, Agent agent, Question question, FluxSink<ServerSentEvent<String>> sink) {
        ChatListener listener = (kind, data) -> {
            if (sink.isCancelled()) {
                throw new CancellationException();
            }
            Frames.of(kind, data).forEach(sink::next);
        };
        try {
            Answer answer = runtime.ask(tenant, agent, question, listener);
            ObjectNode done = Json.object();
            Optional.ofNullable(answer.cutOff()).ifPresent(cause -> done.put("cutOff", cause));
            answer.warnings()
                    .forEach(warning -> done.withArrayProperty("warnings").add(warning));
            listener.on("done", done);
        } catch (RuntimeException thrown) {
            if (!sink.isCancelled()) {
                Frames.of("error", Failures.explain(thrown).toJson()).forEach(sink::next);
            }
        } finally {
            sink.complete();
        }
    }
}
