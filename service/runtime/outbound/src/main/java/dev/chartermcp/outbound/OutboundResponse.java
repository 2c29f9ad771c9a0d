package dev.chartermcp.outbound;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpUtil;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A whole reply, whatever its status. */
public final class OutboundResponse {
    private final String url;
    private final int status;
    private final Map<String, String> headers = new TreeMap<>();
    private final byte[] body;

    OutboundResponse(String url, int status, HttpHeaders headers, byte[] body) {
        this.url = url;
        this.status = status;
        this.body = body;
        headers.forEach(header -> this.headers.merge(
                header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (first, next) -> first + ", " + next));
    }

    /** The URL that answered, after any redirects. */
    public String url() {
        return url;
    }

    public int status() {
        return status;
    }

    public boolean successful() {
        return status / 100 == 2;
    }

    /** Repeated headers are joined with commas. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The content type in lower case and without parameters; empty if the reply has none. */
    public String mediaType() {
        return header("Content-Type").orElse("").split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The character set that the content type names, if it names a known one. */
    public Optional<Charset> charset() {
        return header("Content-Type").map(type -> HttpUtil.getCharset(type.replace("\"", ""), null));
    }

    public InputStream body() {
        return new ByteArrayInputStream(body);
    }

    public String text() {
        return new String(body, charset().orElse(StandardCharsets.UTF_8));
    }
}
