package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.Revision;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Decides which revision a request is in. */
public final class Negotiation {
    /** The specification's rule for a client that names no version: the last revision without the header. */
    public static final Revision UNSTATED = Revision.V2025_03_26;

    static final List<String> SUPPORTED = Arrays.stream(Revision.values())
            .sorted(Comparator.reverseOrder())
            .map(Revision::date)
            .toList();

    private Negotiation() {}

    /** The version that the request itself names, as every request does from 2026-07-28 on. */
    public static @Nullable String claimedBy(Request request) {
        return request.meta().path(MetaKeys.PROTOCOL_VERSION).stringValue(null);
    }

    /** The same for a message whose envelope has not been checked. */
    public static @Nullable String claimedBy(JsonNode message) {
        return message.path("params")
                .path("_meta")
                .path(MetaKeys.PROTOCOL_VERSION)
                .stringValue(null);
    }

    /** Throws a {@link JsonRpcException} if a version is named that is not served. */
    public static void requireSupported(@Nullable String date) {
        if (date != null && Revision.of(date).isEmpty()) {
            throw unsupported(date);
        }
    }

    /** Whether this is the handshake of the older revisions. */
    public static boolean opens(Request request) {
        return request.method().equals("initialize") && claimedBy(request) == null;
    }

    /** What the client declares in the handshake that a request {@link #opens}. */
    public static JsonNode capabilitiesIn(Request opening) {
        return opening.params().get("capabilities") instanceof ObjectNode declared ? declared : Json.object();
    }

    /** The revision of a request, given the version that its transport has heard of, if any. */
    public static Revision settle(Request request, @Nullable String heard) {
        if (opens(request)) {
            return Revision.of(request.params().path("protocolVersion").stringValue(""))
                    .filter(revision -> !revision.modern())
                    .orElse(Revision.V2025_11_25);
        }
        String claimed = claimedBy(request);
        String date = claimed == null ? heard : claimed;
        Revision revision = date == null ? UNSTATED : Revision.of(date).orElseThrow(() -> unsupported(date));
        if (revision.modern() || request.method().equals(Engine.DISCOVER)) {
            require(claimed != null, MetaKeys.PROTOCOL_VERSION, "a string");
            require(
                    request.meta().path(MetaKeys.CLIENT_CAPABILITIES).isObject(),
                    MetaKeys.CLIENT_CAPABILITIES,
                    "an object");
        }
        return revision;
    }

    private static void require(boolean present, String key, String type) {
        if (!present) {
            throw new JsonRpcException(
                    400, JsonRpcException.INVALID_PARAMS, "params._meta[\"%s\"] is required: %s.".formatted(key, type));
        }
    }

    private static JsonRpcException unsupported(String date) {
        ObjectNode data = Json.object().put("requested", JsonRpcException.excerpt(date));
        SUPPORTED.forEach(data.putArray("supported")::add);
        return new JsonRpcException(
                400, ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION, "Unsupported protocol version.", Map.of(), data);
    }
}
