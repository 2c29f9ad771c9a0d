package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Dialogue;
import io.modelcontextprotocol.modern.McpSchema.ResultType;
import java.time.Clock;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One round of a multi-round-trip request: the answers that came with it, and the questions that may end it. */
final class RoundTrip implements Dialogue {
    private static final String CONFIRM = "confirm";
    private static final JsonNode CONFIRMATION_FORM = Json.MAPPER.readTree("""
            {"type": "object", "required": ["confirm"], "properties": {"confirm": {"type": "boolean", "title": "Go ahead"}}}""");

    private final Exchange exchange;
    private final Sinks.One<ObjectNode> interruption = Sinks.one();
    private final @Nullable RequestState state;
    private final boolean resumed;

    /** Answers that have been checked, in this round or an earlier one. */
    private final ObjectNode answers;

    private final ObjectNode responses;
    private volatile boolean awaitsInput;

    private RoundTrip(Exchange exchange) {
        this.exchange = exchange;
        Request request = exchange.request();
        boolean modern = exchange.revision().modern();
        boolean canBeAsked = modern
                && Arrays.stream(InputKind.values()).anyMatch(kind -> kind.declaredIn(exchange.clientCapabilities()));
        state = canBeAsked
                ? exchange.service()
                        .stateKey()
                        .map(key -> new RequestState(key, request, Clock.systemUTC()))
                        .orElse(null)
                : null;
        resumed = modern && request.params().hasNonNull("requestState");
        answers = resumed ? open(state, request.text("requestState")) : Json.object();
        responses = modern ? request.object("inputResponses") : Json.object();
    }

    private static ObjectNode open(@Nullable RequestState state, String sealed) {
        if (state == null) {
            throw RequestState.invalid("came from a client that declares no way to give input");
        }
        return state.open(sealed);
    }

    /** The result of {@code work}, unless it first asks something that has not been answered. */
    static Mono<ObjectNode> run(Exchange exchange, BiFunction<Exchange, Dialogue, Mono<ObjectNode>> work) {
        RoundTrip round = new RoundTrip(exchange);
        Mono<ObjectNode> result = work.apply(exchange, round);
        return round.state == null ? result : result.or(round.interruption.asMono());
    }

    @Override
    public boolean answers(String method) {
        return state != null && InputKind.of(method).declaredIn(exchange.clientCapabilities());
    }

    @Override
    public Mono<ObjectNode> ask(ObjectNode questions) {
        return Mono.defer(() -> resolve(questions, responses));
    }

    @Override
    public Mono<Boolean> confirm(String message) {
        ObjectNode questions = Json.object();
        questions
                .putObject(CONFIRM)
                .put("method", FORMS)
                .putObject("params")
                .put("mode", "form")
                .put("message", message)
                .set("requestedSchema", CONFIRMATION_FORM);
        return Mono.defer(() -> resolve(questions, resumed ? responses : Json.object()))
                .map(given -> given.path(CONFIRM))
                .map(answer -> answer.path("action").stringValue("").equals("accept")
                        && answer.at("/content/confirm").booleanValue(false));
    }

    @Override
    public boolean awaitsInput() {
        return awaitsInput;
    }

    private synchronized Mono<ObjectNode> resolve(ObjectNode questions, ObjectNode offered) {
        ObjectNode undeclared = Json.object();
        ObjectNode open = Json.object();
        questions.forEachEntry((key, question) -> {
            String method = question.path("method").stringValue();
            InputKind kind = InputKind.of(method);
            if (!answers(method)) {
                undeclared.putObject(kind.capability());
            } else if (!answers.has(key) && kind.answeredBy(question.path("params"), offered.path(key))) {
                answers.set(key, offered.get(key));
            } else if (!answers.has(key)) {
                open.set(key, question);
            }
        });
        if (state == null) {
            return Mono.error(exchange.missingCapabilities(undeclared));
        }
        if (!undeclared.isEmpty()) {
            interruption.tryEmitError(exchange.missingCapabilities(undeclared));
        } else if (!open.isEmpty()) {
            awaitsInput = true;
            interruption.tryEmitValue(exchange.result(ResultType.INPUT_REQUIRED)
                    .set("inputRequests", open)
                    .put("requestState", state.seal(answers)));
        } else {
            return Mono.just(answers.deepCopy().retain(questions.propertyNames()));
        }
        return Mono.never();
    }
}
