package dev.chartermcp.boot.console;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.core.auth.Authenticator;
import dev.chartermcp.core.backend.Recording;
import dev.chartermcp.core.call.McpServiceFactory;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.web.Admissions;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.rpc.Channel;
import dev.chartermcp.mcp.rpc.Dispatcher;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Payloads;
import dev.chartermcp.mcp.rpc.Request;
import dev.chartermcp.spi.contract.Tool;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls a tool as a client would, through authentication, limits and audit, and records what reaches the backend. */
final class ConsoleCalls {
    /** The newest revision in which the server puts no question to the client. The console asks its own. */
    private static final Channel CHANNEL = new Channel() {
        @Override
        public Revision revisionOf(Request request) {
            return Revision.V2025_11_25;
        }

        @Override
        public void send(Outgoing notification) {}
    };

    private final Authenticator authenticator;
    private final Admissions admissions;
    private final McpServiceFactory services;

    ConsoleCalls(Authenticator authenticator, Admissions admissions, McpServiceFactory services) {
        this.authenticator = authenticator;
        this.admissions = admissions;
        this.services = services;
    }

    /** The body is {@code {arguments, confirmed}}. */
    Mono<ServerResponse> call(ServerRequest request, ServedCatalogue catalogue, String name) {
        IncomingRequest incoming = IncomingRequest.of(request);
        Tool tool = CatalogueViews.toolOf(catalogue, name);
        return authenticator
                .authenticate(incoming, catalogue)
                .flatMap(caller -> admissions
                        .admitMessage(caller, incoming, catalogue)
                        .map(admission -> services.inFull(catalogue, caller, incoming::trace, admission)))
                .flatMap(service -> bodyOf(request, service.account())
                        .flatMap(body -> run(service, catalogue, tool, argumentsOf(body, tool), incoming.trace())))
                .onErrorMap(NoRoomException.class, Payloads::noRoom)
                .onErrorMap(
                        JsonRpcException.class,
                        refusal -> new RequestRefusedException(
                                refusal.status(), "INVALID_REQUEST", requireNonNull(refusal.getMessage())))
                .flatMap(ServerResponse.ok().contentType(MediaType.APPLICATION_JSON)::bodyValue);
    }

    private static Mono<JsonNode> bodyOf(ServerRequest request, Account account) {
        return DataBufferUtils.join(request.exchange().getRequest().getBody(), Payloads.MAX_BYTES)
                .onErrorMap(DataBufferLimitException.class, over -> Payloads.tooLarge())
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.readableByteCount()];
                    DataBufferUtils.release(buffer.read(bytes));
                    account.chargeText(bytes.length);
                    return bytes;
                })
                .defaultIfEmpty(new byte[0])
                .publishOn(Schedulers.boundedElastic())
                .map(bytes -> Payloads.parse(bytes, account));
    }

    /** A reload may have made the tool destructive since the page last read it. */
    private static JsonNode argumentsOf(JsonNode body, Tool tool) {
        if (tool.destructive() && !body.path("confirmed").booleanValue(false)) {
            throw new RequestRefusedException(
                    409,
                    "NOT_CONFIRMED",
                    "This tool is destructive, and the call was not confirmed. Nothing was done.");
        }
        return body.has("arguments") ? body.get("arguments") : Json.object();
    }

    private static Mono<byte[]> run(
            McpService service, ServedCatalogue catalogue, Tool tool, JsonNode arguments, Trace trace) {
        ObjectNode message = Json.object().put("jsonrpc", "2.0").put("id", 1).put("method", "tools/call");
        message.putObject("params").put("name", tool.name()).set("arguments", arguments);

        return Mono.using(
                () -> catalogue.backend().record(trace),
                recording -> Mono.defer(() -> new Dispatcher(service, CHANNEL).answer(message))
                        .elapsed()
                        .publishOn(Schedulers.boundedElastic())
                        .map(timed -> Json.MAPPER.writeValueAsBytes(Json.object()
                                .put("millis", timed.getT1())
                                .put(
                                        "bytes",
                                        Json.MAPPER.writeValueAsBytes(
                                                        timed.getT2().json())
                                                .length)
                                .set("response", timed.getT2().json())
                                .putPOJO("exchanges", recording.show(tool, arguments, service.account()))
                                .put("unrecorded", recording.unrecorded()))),
                Recording::close);
    }
}
