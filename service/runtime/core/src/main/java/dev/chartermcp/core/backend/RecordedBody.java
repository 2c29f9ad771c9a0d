package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.MediaTypes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A copy of one body. It is kept whole or not at all, since the secrets of a part could not be found. */
final class RecordedBody {
    private static final int MAX_SHOWN_CHARS = 256 * 1024;
    private static final String EVENT_DATA = "data:";
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

    /** A body in which the marked values have gone, though not yet their echoes.  */
    record Reading(
            @Nullable JsonNode json,
            @Nullable String text,
            @Nullable String remark) {
        static Reading notShown(String why) {
            return new Reading(null, null, why);
        }

        @Nullable
        String shown(SecretMask mask) {
            if (json != null) {
                // The second pass is for a secret that is a number.
                return mask.blank(mask.blank(json).toString(), MAX_SHOWN_CHARS);
            }
            return text == null ? null : StringUtils.abbreviate(blankEvenEncoded(text, mask), "…", MAX_SHOWN_CHARS);
        }
    }

    private final AtomicLong room;
    private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long size;

    /** What it keeps is taken from {@code room}. */
    RecordedBody(AtomicLong room) {
        this.room = room;
    }

    /** There are many ways to percent-encode a text, so it is shown decoded if only that reveals a secret in it. */
    static String blankEvenEncoded(String text, SecretMask mask) {
        String blanked = mask.blank(text);
        String decoded = ESCAPES.matcher(blanked)
                .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
        return decoded.equals(blanked) || !mask.isIn(decoded) ? blanked : mask.blank(decoded);
    }

    synchronized void add(ByteBuf chunk) {
        int count = chunk.readableBytes();
        size += count;
        if (kept != null && room.addAndGet(-count) < 0) {
            room.addAndGet(size);
            kept = null;
        }
        if (kept != null) {
            kept.writeBytes(ByteBufUtil.getBytes(chunk));
        }
    }

    /** The values of a request's secrets are known from what it was written from, so its text need not be understood. */
    Reading readAsRequest(HttpHeaders headers, List<JsonNode> schemas, SecretValues secrets, Account account) {
        boolean hasParts = headers.get(HttpHeaderNames.CONTENT_TYPE, "").startsWith("multipart/");
        return read(
                headers,
                schemas,
                secrets,
                account,
                body -> hasParts
                        ? new Reading(null, new String(body.bytes(), UTF_8), null)
                        : asText(body, text -> new Reading(null, text, null)));
    }

    Reading readAsReply(HttpHeaders headers, List<JsonNode> schemas, SecretValues secrets, Account account) {
        return read(
                headers,
                schemas,
                secrets,
                account,
                body -> asText(body, text -> {
                    String unread = MediaTypes.essenceOf(body.mediaType()).equals(MediaTypes.EVENT_STREAM)
                            ? events(text, schemas, secrets)
                            : secrets.mayBeIn(text, schemas) ? null : text;
                    return unread == null
                            ? Reading.notShown(
                                    "The body is not shown: it may hold a secret field, which can be found only in whole JSON.")
                            : new Reading(null, unread, null);
                }));
    }

    private synchronized Reading read(
            HttpHeaders headers,
            List<JsonNode> schemas,
            SecretValues secrets,
            Account account,
            Function<BackendReply, Reading> unlessJson) {
        if (size == 0) {
            return new Reading(null, null, null);
        }
        if (kept == null) {
            return Reading.notShown("The body, of %,d bytes, is too large to show.".formatted(size));
        }
        try {
            var body = new BackendReply(0, headers, kept.toByteArray(), account);
            JsonNode json = body.parse();
            Reading reading = json.isMissingNode()
                    ? unlessJson.apply(body)
                    : new Reading(secrets.take(json, schemas), null, null);
            return reading.remark() != null || body.bytes().length <= MAX_SHOWN_CHARS
                    ? reading
                    : new Reading(
                            reading.json(),
                            reading.text(),
                            "Of its %,d bytes, only the start may be shown.".formatted(body.bytes().length));
        } catch (ToolException unreadable) {
            return Reading.notShown("The body, of %,d bytes, could not be read.".formatted(size));
        }
    }

    private Reading asText(BackendReply body, Function<String, Reading> reading) {
        String text = MediaTypes.isText(body.mediaType()) ? body.text() : body.exactText();
        return text == null || text.indexOf('\0') >= 0
                ? Reading.notShown("The body is %,d bytes that are not text.".formatted(size))
                : reading.apply(text);
    }

    /** Null if an event's data is not JSON on one line, and may hold a secret. */
    private static @Nullable String events(String stream, List<JsonNode> schemas, SecretValues secrets) {
        var shown = new StringJoiner("\n");
        for (String line : stream.split("\r\n?|\n", -1)) {
            if (!line.startsWith(EVENT_DATA)) {
                shown.add(line);
                continue;
            }
            try {
                shown.add(EVENT_DATA + " "
                        + secrets.take(Json.MAPPER.readTree(line.substring(EVENT_DATA.length())), schemas));
            } catch (JacksonException | NumberFormatException notJson) {
                if (secrets.mayBeIn(line, schemas)) {
                    return null;
                }
                shown.add(line);
            }
        }
        return shown.toString();
    }
}
