package dev.chartermcp.embedded.miadi.ai;

import dev.chartermcp.api.miadi.model.AiAnswer;
import dev.chartermcp.api.miadi.model.AiChoice;
import dev.chartermcp.api.miadi.model.AiRequest;
import dev.chartermcp.api.miadi.model.AiUsage;
import dev.chartermcp.api.miadi.model.OpenaiRequest;
import dev.chartermcp.api.miadi.server.AiApi;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.llm.Completion;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.Prompt;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
final class AiController implements AiApi {
    private final Llm llm;

    AiController(Variables variables) {
        llm = Llm.from(variables);
    }

    @Override
    public Mono<AiAnswer> aiRequest(AiRequest body, ServerWebExchange exchange) {
        return AiController.<AiAnswer>interruptibly(answers -> {
                    Completion completion = llm.complete(promptOf(body));
                    answers.next(answerOf(completion, completion.text()));
                })
                .single();
    }

    @Override
    public Mono<AiAnswer> openaiRequest(OpenaiRequest body, ServerWebExchange exchange) {
        return aiRequest(plain(body), exchange);
    }

    /** Each event is a piece of an answer; the last has no text, but the model, the reason and the usage. */
    @Override
    public Flux<ServerSentEvent<String>> openaiRequestAsEvents(OpenaiRequest body, ServerWebExchange exchange) {
        return AiController.<AiAnswer>interruptibly(pieces -> {
                    Completion completion = llm.stream(
                            promptOf(plain(body)),
                            token -> pieces.next(new AiAnswer()
                                    .choices(List.of(new AiChoice().index(0).text(token)))));
                    pieces.next(answerOf(completion, ""));
                })
                .map(piece -> ServerSentEvent.builder(Json.MAPPER.writeValueAsString(piece))
                        .build())
                .concatWithValues(ServerSentEvent.builder("[DONE]").build())
                // Until the first event there is still a status to fail with.
                .switchOnFirst((first, events) ->
                        first.hasValue() ? events.onErrorResume(ApiException.class, AiController::errorEvent) : events);
    }

    /** A caller who hangs up interrupts {@code work}, which stops the model. */
    private static <T> Flux<T> interruptibly(Consumer<FluxSink<T>> work) {
        return Flux.<T>create(sink -> {
                    try {
                        work.accept(sink);
                        sink.complete();
                    } catch (RuntimeException failure) {
                        if (!sink.isCancelled()) {
                            sink.error(failure);
                        }
                    }
                })
                .subscribeOn(Schedulers.boundedElastic(), false);
    }

    private static Mono<ServerSentEvent<String>> errorEvent(ApiException failure) {
        return Mono.just(ServerSentEvent.builder(failure.toJson().toString())
                .event("error")
                .build());
    }

    private static AiRequest plain(OpenaiRequest request) {
        return Json.MAPPER.convertValue(request, AiRequest.class);
    }

    private static Prompt promptOf(AiRequest request) {
        return Prompt.of(request.getPrompt())
                .model(request.getModelId())
                .maxTokens(request.getMaxTokens())
                .temperature(request.getTemperature());
    }

    private static AiAnswer answerOf(Completion completion, String text) {
        return new AiAnswer()
                .id(Ids.next("answer"))
                .model(completion.model())
                .choices(List.of(new AiChoice().index(0).text(text).finishReason(completion.finishReason())))
                .usage(new AiUsage()
                        .promptTokens(completion.inputTokens())
                        .completionTokens(completion.outputTokens())
                        .totalTokens(completion.inputTokens() + completion.outputTokens()));
    }
}
