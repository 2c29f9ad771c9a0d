package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.common.budget.NoRoomException;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.MediaTypes;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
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
    private byte[] body;
    private @Nullable ContentCoding coding;
    private final Account account;
    private @Nullable JsonNode parsed;

    BackendReply(int status, HttpHeaders headers, byte[] body, Account account) {
        this.status = status;
        this.headers = headers;
        this.body = body;
        this.account = account;
        coding = body.length == 0 ? null : ContentCoding.of(headers);
        if (coding != null && body.length < Account.LARGE_BYTES) {
            try {
                decompress(coding, Account.LARGE_BYTES);
            } catch (ToolException | NoRoomException unreadable) {
                // Whoever reads the body hears of it. The status still counts.
            }
        }
    }

    public int status() {
        return status;
    }

    public boolean succeeded() {
        return status >= 200 && status < 300;
    }

    public boolean isEmpty() {
        return bytes().length == 0;
    }

    /** Its {@code Content-Type}, which is empty if it has none. */
    public String mediaType() {
        return headers.get(HttpHeaderNames.CONTENT_TYPE, "");
    }

    /** The first header of this name, if it has one. */
    public @Nullable String header(String name) {
        return headers.get(name);
    }

    /** The body without any compression, which must not be changed, or a tool error that says why it cannot be had. */
    public byte[] bytes() {
        try {
            if (coding != null && !decompress(coding, ReplyBody.MAX_BYTES)) {
                throw ReplyBody.overTheLimit();
            }
        } catch (NoRoomException noRoom) {
            throw BackendErrors.noRoom(noRoom);
        }
        return body;
    }

    /** The body as {@link #bytes}, read in its charset or else UTF-8. What is no text in that is replaced. */
    public String text() {
        return new String(bytes(), charset());
    }

    /** Likewise, but null if anything would be replaced. */
    public @Nullable String exactText() {
        try {
            return charset().newDecoder().decode(ByteBuffer.wrap(bytes())).toString();
        } catch (CharacterCodingException notText) {
            return null;
        }
    }

    /** Whether the body is JSON. One that is more than can be held is a tool error. */
    public boolean isJson() {
        return !parse().isMissingNode();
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
        return coding != null || body.length >= Account.LARGE_BYTES;
    }

    /** A missing node if the body is not JSON, and a tool error if it is more than can be held. */
    JsonNode parse() {
        try {
            parsed = parsed == null ? read() : parsed;
        } catch (MeteredJson.LimitException overLimit) {
            throw BackendErrors.tooLarge(requireNonNull(overLimit.getMessage()));
        } catch (NoRoomException noRoom) {
            throw BackendErrors.noRoom(noRoom);
        } catch (JacksonException | NumberFormatException notJson) {
            parsed = MissingNode.getInstance();
        }
        return parsed;
    }

    /** JSON is Unicode whatever its header says, so another charset counts only for a body that is not. */
    private JsonNode read() {
        try {
            return new MeteredJson(LIMITS, account).read(bytes());
        } catch (JacksonException notUnicode) {
            if (charset().equals(UTF_8)) {
                throw notUnicode;
            }
            return new MeteredJson(LIMITS, account).read(text());
        }
    }

    private Charset charset() {
        return requireNonNullElse(MediaTypes.charsetOf(mediaType()), UTF_8);
    }

    private boolean decompress(ContentCoding from, int limit) {
        Account part = account.part();
        byte[] plain = null;
        try {
            plain = from.undo(body, limit, part);
        } finally {
            if (plain == null) {
                part.close();
            }
        }
        if (plain != null) {
            body = plain;
            coding = null;
        }
        return plain != null;
    }
}
