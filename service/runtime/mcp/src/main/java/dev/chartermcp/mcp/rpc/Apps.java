package dev.chartermcp.mcp.rpc;

import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.Views;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Decides which clients are shown anything of the MCP Apps extension. */
final class Apps {
    static final String EXTENSION = "io.modelcontextprotocol/ui";
    static final String MIME_TYPE = "text/html;profile=mcp-app";

    private Apps() {}

    /**
     * False for a client that is known to lack the extension. Over HTTP, an older client's later requests do not say.
     * It is then taken to have it, which costs one without it only a {@code _meta} that it ignores.
     */
    static boolean areShownTo(Exchange exchange) {
        JsonNode declared = declaredBy(exchange);
        return exchange.revision().atLeast(Revision.V2025_06_18)
                && (declared.isMissingNode()
                        || declared.path("extensions")
                                .path(EXTENSION)
                                .path("mimeTypes")
                                .valueStream()
                                .anyMatch(type -> type.stringValue("").equals(MIME_TYPE)));
    }

    static Optional<Views> viewsFor(Exchange exchange) {
        return exchange.service().views().filter(views -> areShownTo(exchange));
    }

    private static JsonNode declaredBy(Exchange exchange) {
        if (exchange.revision().modern()) {
            return exchange.clientCapabilities();
        }
        return Negotiation.opens(exchange.request())
                ? Negotiation.capabilitiesIn(exchange.request())
                : exchange.channel().capabilities();
    }
}
