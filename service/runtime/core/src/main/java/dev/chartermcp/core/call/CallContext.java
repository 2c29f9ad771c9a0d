package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Question;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.contract.Tool;
import java.time.Duration;
import java.util.Map;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One tool call's surroundings. {@code began} is on the clock of {@link System#nanoTime}. */
record CallContext(
        ToolView view,
        Caller caller,
        Trace trace,
        ToolCall call,
        Sender sender,
        Disposable.Swap reservation,
        long began)
        implements ToolContext {
    /** For a call that begins now, as a part of the message whose account is {@code message}. */
    static CallContext of(ToolView view, Caller caller, Trace trace, ToolCall call, Tool tool, Account message) {
        return new CallContext(
                view,
                caller,
                trace,
                call,
                new Sender(caller, trace, message.part(), tool.readOnly()),
                Disposables.swap(),
                System.nanoTime());
    }

    ServedCatalogue catalogue() {
        return view.served().catalogue();
    }

    @Override
    public String mode() {
        return catalogue().settings().mode();
    }

    @Override
    public <T> T backend(Class<T> client) {
        return catalogue().backend().client(client, sender);
    }

    @Override
    public Duration timeLeft() {
        return ToolRun.DEADLINE.minusNanos(System.nanoTime() - began);
    }

    @Override
    public void reserveCopies(JsonNode value, int copies) {
        Account part = sender.account().part();
        reservation.update(part::close);
        part.chargeCopies(value, copies);
    }

    @Override
    public void progress(double done, String message) {
        call.progress(done, message);
    }

    @Override
    public boolean canAsk(Question question) {
        return call.dialogue().answers(question.method());
    }

    @Override
    public Mono<ObjectNode> ask(Map<String, Question> questions) {
        return call.dialogue().ask(Json.MAPPER.valueToTree(questions));
    }
}
