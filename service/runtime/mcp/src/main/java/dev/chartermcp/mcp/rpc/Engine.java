package dev.chartermcp.mcp.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.McpService;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.ServerIdentity;
import dev.chartermcp.mcp.Views;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.McpSchema.Result;
import io.modelcontextprotocol.modern.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import io.modelcontextprotocol.modern.server.feature.PromptsFeature;
import io.modelcontextprotocol.modern.server.feature.ResourcesFeature;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * The SDK's 2026-07-28 engine, which serves discovery, resources, prompts and completions. An older request is
 * rewritten for it, and its result rewritten back.
 */
final class Engine {
    static final String DISCOVER = "server/discover";

    private static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(Json.MAPPER);

    /** {@link RoundTrip} seals all state. Without one the engine would make a key for each request, and warn of it. */
    private static final RequestStateCodec UNUSED_CODEC = HmacRequestStateCodec.builder()
            .key(Unguessable.token().getBytes(UTF_8))
            .jsonMapper(MAPPER)
            .build();

    private Engine() {}

    static Mono<ObjectNode> answer(Exchange exchange, Dialogue dialogue) {
        Request request = exchange.request();
        Mono<ObjectNode> result = run(exchange, dialogue, request.method(), request.params());
        return exchange.revision().modern()
                ? result
                : result.map(modern -> OlderResults.lower(modern, exchange.revision()))
                        .onErrorMap(JsonRpcException.class, OlderResults::lower);
    }

    static Mono<ObjectNode> run(Exchange exchange, Dialogue dialogue, String method, ObjectNode params) {
        // The client's description and its answers have been dealt with already, the same way as for tools.
        ObjectNode lifted = Json.object().setAll(params).remove(List.of("inputResponses", "requestState"));
        lifted.putObject("_meta")
                .put(MetaKeys.PROTOCOL_VERSION, Revision.V2026_07_28.date())
                .putObject(MetaKeys.CLIENT_CAPABILITIES);
        rejectWhatWouldCrashIt(exchange);
        JSONRPCRequest request = new JSONRPCRequest(method, 0, Json.MAPPER.treeToValue(lifted, Object.class));
        return server(exchange.service(), Apps.viewsFor(exchange), dialogue)
                .handle(McpTransportContext.EMPTY, request)
                .map(response -> resultOf(exchange, response))
                .map(result -> method.equals(DISCOVER) ? ListChanges.declaredIn(result, exchange.service()) : result);
    }

    private static void rejectWhatWouldCrashIt(Exchange exchange) {
        Request request = exchange.request();
        if (request.method().isBlank()) {
            throw exchange.methodNotFound();
        }
        if (request.method().equals("completion/complete")
                && !request.params().at("/ref/type").isString()) {
            throw JsonRpcException.invalidParams("params.ref.type must be ref/prompt or ref/resource.");
        }
    }

    /** It holds no state and is a few small maps, so each request gets one that sees only its own caller. */
    private static McpServer server(McpService service, Optional<Views> views, Dialogue dialogue) {
        ServerIdentity identity = service.identity();
        long lifetime = ListChanges.lifetimeMillis(service);
        McpServer.Builder server = McpServer.builder()
                .jsonMapper(MAPPER)
                .requestStateCodec(UNUSED_CODEC)
                .serverInfo(Implementation.builder(identity.name(), identity.version())
                        .title(identity.title())
                        .build())
                .instructions(identity.instructions())
                .supportedVersions(Negotiation.SUPPORTED)
                .discoverCache(lifetime, CacheScope.PRIVATE)
                .feature(new ServedOutside(service.tasks().isPresent(), views.isPresent()));
        ViewResources.of(views, service.resources())
                .map(resources -> ResourcesFeature.ofAsync(resources, MAPPER, 0, CacheScope.PRIVATE))
                .ifPresent(server::feature);
        service.prompts(dialogue)
                .map(prompts -> PromptsFeature.ofAsync(prompts, MAPPER, lifetime, CacheScope.PRIVATE))
                .ifPresent(server::feature);
        return server.build();
    }

    private static ObjectNode resultOf(Exchange exchange, McpTransportResponse response) {
        if (!(response instanceof McpTransportResponse.Error failed)) {
            return Json.MAPPER.valueToTree(
                    ((McpTransportResponse.Result) response).response().result());
        }
        JSONRPCError error = failed.response().error();
        if (error.code() == JsonRpcException.METHOD_NOT_FOUND) {
            throw exchange.methodNotFound();
        }
        throw new JsonRpcException(
                200,
                error.code(),
                error.message(),
                Map.of(),
                error.data() == null ? null : Json.MAPPER.valueToTree(error.data()));
    }

    /** Declares the capabilities of which the engine knows nothing. */
    private record ServedOutside(boolean tasks, boolean views) implements McpFeature {
        @Override
        public Set<String> methods() {
            return Set.of();
        }

        @Override
        public Mono<McpAsyncResponse<Result>> handle(McpRequestContext context, Object params) {
            return Mono.empty();
        }

        @Override
        public void capabilities(ServerCapabilities.Builder capabilities) {
            capabilities.tools(false);
            if (tasks) {
                capabilities.extension(TaskMethods.EXTENSION, Map.of());
            }
            if (views) {
                capabilities.extension(Apps.EXTENSION, Map.of("mimeTypes", List.of(Apps.MIME_TYPE)));
            }
        }
    }
}
