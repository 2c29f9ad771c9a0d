package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.McpService;
import io.modelcontextprotocol.modern.McpSchema.ResultType;
import java.time.Duration;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tells a client that the lists of tools, prompts and resources have changed. */
public final class ListChanges {
    static final String LISTEN = "subscriptions/listen";

    private static final String SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";

    private ListChanges() {}

    /** The notifications that a client of a revision before 2026-07-28 gets without asking. */
    public static Flux<Outgoing> unprompted(McpService service) {
        return notifications(service, service.changingLists(), Json.object());
    }

    /** Whether the answer to a message is a stream that stays open. */
    public static boolean areAskedFor(JsonNode message) {
        return message.path("method").stringValue("").equals(LISTEN);
    }

    /** Sends notifications until the client gives up, and has a result only if the server ends it. */
    static Mono<ObjectNode> listen(Exchange exchange) {
        McpService service = exchange.service();
        if (!exchange.revision().modern() || service.changingLists().isEmpty()) {
            throw exchange.methodNotFound();
        }
        ObjectNode wanted = exchange.request().object("notifications");
        List<String> lists = service.changingLists().stream()
                .filter(list -> wanted.path(list + "ListChanged").booleanValue(false))
                .toList();
        ObjectNode params = Json.object();
        params.putObject("_meta").set(SUBSCRIPTION_ID, exchange.request().id());
        ObjectNode acknowledged = params.deepCopy();
        ObjectNode honoured = acknowledged.putObject("notifications");
        lists.forEach(list -> honoured.put(list + "ListChanged", true));
        ObjectNode result = exchange.result(ResultType.COMPLETE);
        result.withObjectProperty("_meta")
                .set(SUBSCRIPTION_ID, exchange.request().id());
        // Eagerly, so that no change falls between the acknowledgement and the subscription.
        Flux<Outgoing> messages = Flux.mergeSequential(
                Mono.just(Outgoing.notification("notifications/subscriptions/acknowledged", acknowledged)),
                notifications(service, lists, params));
        return service.hold(messages)
                .takeUntilOther(exchange.channel().closing())
                .doOnNext(exchange.channel()::send)
                .then(Mono.just(result));
    }

    /** Says in the result of {@code server/discover} that its lists may change. */
    static ObjectNode declaredIn(ObjectNode discovered, McpService service) {
        for (String list : service.changingLists()) {
            discovered
                    .withObjectProperty("capabilities")
                    .withObjectProperty(list)
                    .put("listChanged", true);
        }
        return discovered;
    }

    /** How long a client may keep a list. One that may change is not to be kept. */
    static long lifetimeMillis(McpService service) {
        return service.changingLists().isEmpty() ? Duration.ofMinutes(5).toMillis() : 0;
    }

    private static Flux<Outgoing> notifications(McpService service, List<String> lists, ObjectNode params) {
        return service.changes()
                .onBackpressureLatest()
                .concatMapIterable(change -> lists, 1)
                .map(list -> Outgoing.notification("notifications/" + list + "/list_changed", params));
    }
}
