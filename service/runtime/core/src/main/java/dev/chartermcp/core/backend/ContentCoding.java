package dev.chartermcp.core.backend;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredBytes;
import dev.chartermcp.spi.BackendException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** How a reply's body was compressed. */
enum ContentCoding {
    GZIP,
    DEFLATE,
    UNKNOWN;

    /** Null if it was not. Some servers put a charset in that header, which is no coding. */
    static @Nullable ContentCoding of(HttpHeaders headers) {
        if (!headers.contains(HttpHeaderNames.CONTENT_ENCODING)) {
            return null;
        }
        return switch (String.join(",", headers.getAll(HttpHeaderNames.CONTENT_ENCODING))
                .toLowerCase(Locale.ROOT)) {
            case "", "identity", "none", "binary", "utf-8", "utf8" -> null;
            case "gzip", "x-gzip" -> GZIP;
            case "deflate" -> DEFLATE;
            default -> UNKNOWN;
        };
    }

    /** Null as soon as it passes {@code limit} bytes, and a tool error if it cannot be undone. */
    byte @Nullable [] undo(byte[] body, int limit, Account account) {
        if (this == UNKNOWN) {
            throw BackendException.badReply("has a Content-Encoding other than gzip or deflate");
        }
        var inflater = new Inflater(/* nowrap= */ !hasZlibHeader(body));
        var compressed = new ByteArrayInputStream(body);
        try (InputStream plain =
                this == GZIP ? new GZIPInputStream(compressed) : new InflaterInputStream(compressed, inflater)) {
            var bytes = new MeteredBytes(account, 0);
            byte[] chunk = new byte[8 * 1024];
            for (int count = plain.read(chunk); count >= 0; count = plain.read(chunk)) {
                if (bytes.size() + count > limit) {
                    return null;
                }
                bytes.add(ByteBuffer.wrap(chunk, 0, count));
            }
            return bytes.take();
        } catch (IOException broken) {
            throw BackendException.badReply("was cut off, or is not compressed as its Content-Encoding says");
        } finally {
            inflater.end();
        }
    }

    /** The standard wraps deflate in zlib, and some servers do not. */
    private static boolean hasZlibHeader(byte[] body) {
        return body.length > 1 && (body[0] & 0x0f) == 8 && ((body[0] & 0xff) << 8 | (body[1] & 0xff)) % 31 == 0;
    }
}
