package dev.chartermcp.mcp.http;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.rpc.Dispatcher;
import dev.chartermcp.mcp.rpc.Errors;
import dev.chartermcp.mcp.rpc.ListChanges;
import dev.chartermcp.mcp.rpc.Negotiation;
import dev.chartermcp.mcp.rpc.Outgoing;
import dev.chartermcp.mcp.rpc.Payloads;
import dev.chartermcp.mcp.rpc.Request;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.netty.util.AsciiString;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.BufferOverflowStrategy;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import tools.jackson.databind.JsonNode;

/**
 * Serves an MCP endpoint to a caller who has already been authenticated and admitted. It keeps nothing between requests,
 * so any replica answers any of them. A client that drops its connection cancels its request.
 */
public final class StreamableHttp {
    /** Progress that a slow reader has not taken; beyond this the oldest is dropped. */
    private static final int MAX_UNSENT = 256;

    private final Duration uploadPeriod;
    private final Duration keepAlive;

    public StreamableHttp() {
        this(Duration.ofSeconds(10), Duration.ofSeconds(15));
    }

    StreamableHttp(Duration uploadPeriod, Duration keepAlive) {
        this.uploadPeriod = uploadPeriod;
        this.keepAlive = keepAlive;
    }

    /** Answers a message that has not been read, and so has no id. */
    public static Mono<Void> refuse(
            ServerHttpRequest request,
            ServerHttpResponse response,
            JsonRpcException refusal,
            @Nullable String requestId) {
        return Responses.json(response, new Errors(versionOf(request), requestId).of(refusal), Account.unlimited());
    }

    /** Serves any HTTP method. Headers already set on the response are kept. */
    public Mono<Void> serve(ServerHttpRequest request, ServerHttpResponse response, McpService service) {
        if (request.getMethod().equals(HttpMethod.POST)) {
            return post(request, response, service, Payloads::parse);
        }
        try {
            Negotiation.requireSupported(versionOf(request));
        } catch (JsonRpcException unsupported) {
            return refuse(request, response, unsupported, service.requestId());
        }
        if (request.getMethod().equals(HttpMethod.GET) && acceptsEvents(request) && !namesModernRevision(request)) {
            return idleStream(request, response, service);
        }
        return refuse(request, response, notAllowed("GET, POST"), service.requestId());
    }

    /** Serves a route that stands for one method. Its body is a request, perhaps incomplete, or just the params. */
    public Mono<Void> serve(ServerHttpRequest request, ServerHttpResponse response, McpService service, String method) {
        return request.getMethod().equals(HttpMethod.POST)
                ? post(request, response, service, (body, account) -> RoutedRequest.from(body, account, method))
                : refuse(request, response, notAllowed("POST"), service.requestId());
    }

    private Mono<Void> post(
            ServerHttpRequest request,
            ServerHttpResponse response,
            McpService service,
            BiFunction<byte[], Account, JsonNode> parser) {
        Account account = service.account();
        return Upload.read(request, uploadPeriod, account)
                .flatMap(body -> {
                    checkMediaType(request, body);
                    Supplier<Mono<Void>> answer = () -> answer(request, response, service, parser.apply(body, account));
                    return body.length < Account.LARGE_BYTES
                            ? answer.get()
                            : Mono.defer(answer).subscribeOn(account.worker());
                })
                .onErrorResume(failure -> {
                    if (failure instanceof RoutedRequest.OtherMethodException other) {
                        return Responses.json(
                                response,
                                new Errors(versionOf(request), service.requestId()).of(other.id, other.refusal),
                                account);
                    }
                    if (failure instanceof NoRoomException noRoom) {
                        return refuse(request, response, Payloads.noRoom(noRoom), service.requestId());
                    }
                    return failure instanceof JsonRpcException refusal
                            ? refuse(request, response, refusal, service.requestId())
                            : Mono.error(failure);
                });
    }

    private Mono<Void> answer(
            ServerHttpRequest request, ServerHttpResponse response, McpService service, JsonNode payload) {
        if (!payload.has("id") || !payload.has("method")) {
            // A lone request is left to its channel, whose refusal can carry the id.
            Negotiation.requireSupported(versionOf(request));
            Negotiation.requireSupported(Negotiation.claimedBy(payload));
        }
        HttpHeaders headers = request.getHeaders();
        Account account = service.account();
        boolean listens = ListChanges.areAskedFor(payload);
        if (!listens && (!Request.asksForProgress(payload) || !acceptsEvents(request))) {
            return new Dispatcher(service, new HttpChannel(headers, unsendable -> {}))
                    .answer(payload)
                    .singleOptional()
                    .flatMap(answer -> answer.map(message -> Responses.json(response, message, account))
                            .orElseGet(() -> Responses.accepted(response)));
        }
        return Flux.<Outgoing>create(sink ->
                        sink.onDispose(new Dispatcher(service, new HttpChannel(headers, sink::next))
                                .answer(payload)
                                .subscribe(sink::next, sink::error, sink::complete, Context.of(sink.contextView()))))
                .onBackpressureBuffer(MAX_UNSENT, BufferOverflowStrategy.DROP_OLDEST)
                .switchOnFirst((first, messages) -> {
                    Outgoing message = first.get();
                    if (message == null) {
                        return Responses.accepted(response);
                    }
                    if (!message.isNotification()) {
                        return Responses.json(response, message, account);
                    }
                    return Responses.events(
                            response,
                            listens
                                    ? idleEvents(messages, account)
                                    : messages.map(each -> Responses.event(each, account)));
                })
                .then();
    }

    /** Every connected client keeps such a stream, and it holds next to nothing. */
    private Flux<String> idleEvents(Flux<Outgoing> messages, Account account) {
        account.close();
        Flux<String> comments =
                Flux.interval(Duration.ZERO, keepAlive).onBackpressureLatest().map(tick -> ": keep-alive\n\n");
        return messages.map(each -> Responses.event(each, Account.unlimited()))
                .publish(events -> events.mergeWith(comments.takeUntilOther(events.then())));
    }

    /** The older revisions' channel for unprompted messages. It stays open even if none will come, as one that ends is reopened. */
    private Mono<Void> idleStream(ServerHttpRequest request, ServerHttpResponse response, McpService service) {
        Flux<String> events = idleEvents(ListChanges.unprompted(service), service.account());
        return Flux.defer(() -> service.hold(events))
                .switchOnFirst((first, held) -> first.getThrowable() instanceof JsonRpcException refusal
                        ? refuse(request, response, refusal, service.requestId())
                        : Responses.events(response, held))
                .then();
    }

    /** A browser sends other types across origins without asking first. */
    private static void checkMediaType(ServerHttpRequest request, byte[] body) {
        String declared = requireNonNullElse(request.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE), "");
        if (body.length > 0 && !declared.split(";", 2)[0].strip().equalsIgnoreCase("application/json")) {
            throw new JsonRpcException(415, JsonRpcException.INVALID_REQUEST, "Content-Type must be application/json.");
        }
    }

    private static boolean acceptsEvents(ServerHttpRequest request) {
        return request.getHeaders().getOrEmpty(HttpHeaders.ACCEPT).stream()
                .anyMatch(types -> AsciiString.containsIgnoreCase(types, MediaType.TEXT_EVENT_STREAM_VALUE));
    }

    private static boolean namesModernRevision(ServerHttpRequest request) {
        return Revision.of(requireNonNullElse(versionOf(request), ""))
                .filter(Revision::modern)
                .isPresent();
    }

    private static @Nullable String versionOf(ServerHttpRequest request) {
        return request.getHeaders().getFirst(Headers.MCP_PROTOCOL_VERSION);
    }

    private static JsonRpcException notAllowed(String methods) {
        return new JsonRpcException(
                405,
                JsonRpcException.INVALID_REQUEST,
                "Method not allowed. POST a JSON-RPC request.",
                Map.of("Allow", methods));
    }
}
