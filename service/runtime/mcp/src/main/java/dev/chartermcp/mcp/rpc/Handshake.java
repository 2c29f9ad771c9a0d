package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Dialogue;
import dev.chartermcp.mcp.Revision;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code initialize} with what {@code server/discover} would say, in the words of an older revision. */
final class Handshake {
    private Handshake() {}

    static Mono<ObjectNode> answer(Exchange exchange, Dialogue dialogue) {
        return Engine.run(exchange, dialogue, Engine.DISCOVER, Json.object())
                .map(discovered -> restate(discovered, exchange.revision()));
    }

    private static ObjectNode restate(ObjectNode discovered, Revision revision) {
        ObjectNode capabilities = discovered.withObjectProperty("capabilities");
        if (capabilities.withObjectProperty("extensions").retain(Apps.EXTENSION).isEmpty()) {
            capabilities.remove("extensions");
        }
        ObjectNode server = discovered.withObjectProperty("_meta").withObjectProperty(MetaKeys.SERVER_INFO);
        if (!revision.atLeast(Revision.V2025_06_18)) {
            server.remove("title");
        }
        if (!revision.atLeast(Revision.V2025_03_26)) {
            capabilities.remove("completions");
        }
        return Json.object()
                .put("protocolVersion", revision.date())
                .set("capabilities", capabilities)
                .set("serverInfo", server)
                .set("instructions", discovered.path("instructions"));
    }
}
