package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A whole reply, of any status. For one thread at a time. */
public final class BackendReply {
    /** Sixteen megabytes of {@code {},{},…} would make a tree larger than the heap. */
    static final MeteredJson.Limits LIMITS = new MeteredJson.Limits(500, 2_000_000);

    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;
    private final Account account;
    private @Nullable JsonNode parsed;

    BackendReply(int status, HttpHeaders headers, byte[] body, Account account) {
        this.status = status;
        this.headers = headers;
        this.body = body;
        this.account = account;
    }

    public int status() {
        return status;
    }

    public boolean succeeded() {
        return status >= 200 && status < 300;
    }

    public boolean isEmpty() {
        return body.length == 0;
    }

    /** The body, which must not be changed, or a missing node if it cannot be read as JSON. */
    public JsonNode jsonIfAny() {
        try {
            return parse();
        } catch (ToolException unreadable) {
            return MissingNode.getInstance();
        }
    }

    /** The body, which is then the caller's alone, or a tool error that says what came instead. */
    public JsonNode json() {
        JsonNode json = parse();
        parsed = null;
        if (!json.isMissingNode()) {
            return json;
        }
        String start = new String(body, 0, Math.min(body.length, 1024), UTF_8).strip();
        if (start.isEmpty()) {
            throw BackendException.badReply("was empty");
        }
        throw BackendException.badReply(
                start.startsWith("<") ? "was an HTML page, not JSON" : "was cut off or is not JSON");
    }

    HttpHeaders headers() {
        return headers;
    }

    Account account() {
        return account;
    }

    boolean isLarge() {
        return body.length >= Account.LARGE_BYTES;
    }

    /** A missing node if the body is not JSON, and a tool error if it is more than can be held. */
    JsonNode parse() {
        try {
            parsed = parsed == null ? new MeteredJson(LIMITS, account).read(body) : parsed;
        } catch (MeteredJson.LimitException overLimit) {
            throw BackendErrors.tooLarge(requireNonNull(overLimit.getMessage()));
        } catch (NoRoomException noRoom) {
            throw BackendErrors.noRoom(noRoom);
        } catch (JacksonException | NumberFormatException notJson) {
            parsed = MissingNode.getInstance();
        }
        return parsed;
    }
}
