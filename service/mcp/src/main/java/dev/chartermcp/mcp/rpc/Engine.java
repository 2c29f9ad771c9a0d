package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Refusal;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.ServerIdentity;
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
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.time.Duration;
import java.util.Set;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** The SDK's 2026-07-28 engine. An older request is lifted onto it, and its result lowered again. */
final class Engine {
    static final String DISCOVER = "server/discover";

    /** How long a client may keep what changes only with a restart. */
    static final long STABLE_MS = Duration.ofMinutes(5).toMillis();

    private static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(Json.MAPPER);

    private Engine() {}

    static Mono<ObjectNode> answer(Exchange exchange) {
        Request request = exchange.request();
        if (request.method().equals(DISCOVER) && exchange.revision().modern()) {
            return run(exchange, DISCOVER, request.params());
        }
        return Mono.error(new Refusal(
                exchange.revision().modern() ? 404 : 200,
                Refusal.METHOD_NOT_FOUND,
                "Method not found: " + Refusal.excerpt(request.method())));
    }

    static Mono<ObjectNode> run(Exchange exchange, String method, ObjectNode params) {
        ObjectNode lifted = Json.object().setAll(params);
        lifted.putObject("_meta")
                .put(MetaKeys.PROTOCOL_VERSION, Revision.V2026_07_28.date())
                .putObject(MetaKeys.CLIENT_CAPABILITIES);
        JSONRPCRequest request = new JSONRPCRequest(method, 0, Json.MAPPER.treeToValue(lifted, Object.class));
        return server(exchange).handle(McpTransportContext.EMPTY, request).map(Engine::resultOf);
    }

    /** It holds no state and is a few small maps, so each request gets one that sees only its own caller. */
    private static McpServer server(Exchange exchange) {
        ServerIdentity identity = exchange.surface().identity();
        return McpServer.builder()
                .jsonMapper(MAPPER)
                .serverInfo(Implementation.builder(identity.name(), identity.version())
                        .title(identity.title())
                        .build())
                .instructions(identity.instructions())
                .supportedVersions(Negotiation.SUPPORTED)
                .discoverCache(STABLE_MS, CacheScope.PRIVATE)
                .feature(new ServedOutside())
                .build();
    }

    private static ObjectNode resultOf(McpTransportResponse response) {
        if (response instanceof McpTransportResponse.Error failed) {
            JSONRPCError error = failed.response().error();
            throw new Refusal(200, error.code(), error.message());
        }
        return Json.MAPPER.valueToTree(
                ((McpTransportResponse.Result) response).response().result());
    }

    /** Declares the capabilities whose methods never reach the engine. */
    private record ServedOutside() implements McpFeature {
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
        }
    }
}
