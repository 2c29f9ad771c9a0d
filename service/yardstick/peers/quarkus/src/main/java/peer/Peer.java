package peer;

import io.quarkiverse.mcp.server.TextContent;
import io.quarkiverse.mcp.server.ToolManager;
import io.quarkiverse.mcp.server.ToolResponse;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The work of peer.js on Quarkus MCP: hash the key, cache its scope for 60 s, forward get_agent, list TOOLS_FILE. */
@Singleton
public class Peer {
    private record Cached(JsonObject scope, long until) {}

    private final Map<String, Cached> scopes = new ConcurrentHashMap<>();
    private final URI backend = URI.create(System.getenv("BACKEND_URL"));
    private final CurrentVertxRequest current;
    // One pool for each event loop, so that a call never changes thread.
    private final ThreadLocal<HttpClient> clients;

    Peer(Vertx vertx, CurrentVertxRequest current) {
        this.current = current;
        var options = new HttpClientOptions().setDefaultHost(backend.getHost()).setDefaultPort(backend.getPort());
        clients = ThreadLocal.withInitial(() -> vertx.createHttpClient(options, new PoolOptions().setHttp1MaxSize(64)));
    }

    void filters(@Observes Filters filters) {
        filters.register(this::checkKey, 100);
    }

    void tools(@Observes StartupEvent start, ToolManager manager) throws IOException {
        for (Object each : new JsonArray(Files.readString(Path.of(System.getenv("TOOLS_FILE"))))) {
            JsonObject tool = (JsonObject) each;
            String name = tool.getString("name");
            var definition = manager.newTool(name)
                    .setDescription(tool.getString("description"))
                    .setInputSchema(tool.getJsonObject("inputSchema"));
            if (tool.containsKey("title")) definition.setTitle(tool.getString("title"));
            if (tool.containsKey("outputSchema")) definition.setOutputSchema(tool.getJsonObject("outputSchema"));
            JsonObject hints = tool.getJsonObject("annotations");
            if (hints != null) {
                definition.setAnnotations(new ToolManager.ToolAnnotations(
                        hints.getString("title"),
                        hints.getBoolean("readOnlyHint", false),
                        hints.getBoolean("destructiveHint", true),
                        hints.getBoolean("idempotentHint", false),
                        hints.getBoolean("openWorldHint", true)));
            }
            definition
                    .setAsyncHandler(
                            name.equals("get_agent")
                                    ? this::getAgent
                                    : call -> Uni.createFrom().item(ToolResponse.error("Only get_agent is served")))
                    .register();
        }
    }

    private void checkKey(RoutingContext context) {
        // compare posts to /, and the extension answers 404 there when its root path is /.
        if (context.request().path().equals("/")) {
            context.reroute("/mcp");
            return;
        }
        String key = context.request().getHeader("Authorization");
        if (key == null) {
            context.response().setStatusCode(401).end();
            return;
        }
        String hash = sha256(key);
        Cached hit = scopes.get(hash);
        if (hit != null && hit.until() > System.currentTimeMillis()) {
            context.put("scope", hit.scope()).next();
            return;
        }
        context.request().pause();
        json(new RequestOptions().setMethod(HttpMethod.POST).setURI("/api/internal/mcp/execute/validate-key"))
                .onFailure(context::fail)
                .onSuccess(scope -> {
                    scopes.put(hash, new Cached(scope, System.currentTimeMillis() + 60_000));
                    context.put("scope", scope).next();
                });
    }

    private Uni<ToolResponse> getAgent(ToolManager.ToolArguments call) {
        if (!(call.args().get("agentId") instanceof String id) || id.isEmpty()) {
            return Uni.createFrom().item(ToolResponse.error("agentId must be a string that is not empty"));
        }
        JsonObject scope = current.getCurrent().get("scope");
        var request = new RequestOptions()
                .setURI("/api/internal/mcp/agents/"
                        + URLEncoder.encode(id, StandardCharsets.UTF_8).replace("+", "%20"))
                .putHeader("X-MCP-Organization-Id", scope.getString("organizationId"))
                .putHeader("X-MCP-User-Id", scope.getString("userId"))
                .putHeader("X-MCP-Scope-Type", scope.getString("scopeType"));
        return Uni.createFrom()
                .emitter(out -> json(request)
                        .onFailure(out::fail)
                        .onSuccess(agent -> out.complete(
                                new ToolResponse(false, List.of(new TextContent(agent.encode())), agent, null))));
    }

    private Future<JsonObject> json(RequestOptions request) {
        return clients.get()
                .request(request)
                .compose((HttpClientRequest sent) -> sent.send().compose(reply -> reply.body()))
                .map(JsonObject::new);
    }

    private static String sha256(String key) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
