package dev.chartermcp.mcp.rpc;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.mcp.JsonRpcException;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;

/** Reads what a client sent, within limits that keep one message from exhausting the stack or the heap. */
public final class Payloads {
    public static final int MAX_BYTES = 10 * 1024 * 1024;

    /** Ten megabytes of {@code [],[],…} would make a tree larger than the heap. */
    private static final MeteredJson.Limits LIMITS = new MeteredJson.Limits(64, 1_000_000);

    private Payloads() {}

    /** Parses one JSON value or throws a {@link JsonRpcException} or a {@link NoRoomException}. Jackson's own messages name classes, so none is passed on. */
    public static JsonNode parse(byte[] bytes, Account account) {
        try {
            JsonNode payload = new MeteredJson(LIMITS, account).read(bytes);
            if (payload.isMissingNode()) {
                throw new JsonRpcException(
                        400, JsonRpcException.PARSE_ERROR, "The message is empty; send a JSON-RPC request.");
            }
            return payload;
        } catch (MeteredJson.LimitException overLimit) {
            throw JsonRpcException.invalidRequest("The message " + overLimit.getMessage() + ".");
        } catch (JacksonException | NumberFormatException broken) {
            throw new JsonRpcException(
                    400, JsonRpcException.PARSE_ERROR, "The message is not valid JSON" + place(broken) + ".");
        }
    }

    public static JsonRpcException tooLarge() {
        return new JsonRpcException(
                413, JsonRpcException.INVALID_REQUEST, "The message is larger than the limit of 10 MB.");
    }

    public static JsonRpcException noRoom(NoRoomException cause) {
        return cause.permanent()
                ? new JsonRpcException(
                        413, JsonRpcException.INVALID_REQUEST, "The message is too large for this server's memory.")
                : new JsonRpcException(
                        503,
                        503,
                        "Other messages fill your share of the server's memory. Nothing was done; send this one"
                                + " again shortly.",
                        Map.of("Retry-After", "2"));
    }

    private static String place(RuntimeException broken) {
        TokenStreamLocation at = broken instanceof JacksonException json ? json.getLocation() : null;
        return at == null || at.getLineNr() < 1
                ? ""
                : " (line %d, column %d)".formatted(at.getLineNr(), at.getColumnNr());
    }
}
