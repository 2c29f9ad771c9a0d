package dev.chartermcp.server.backend;

import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.ByteArrayOutputStream;
import reactor.netty.http.client.HttpClientResponse;

/** Gathers a reply's body, up to the limit. */
final class ReplyBody {
    static final int MAX_BYTES = 16 * 1024 * 1024;

    private final HttpClientResponse head;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);

    ReplyBody(HttpClientResponse head) {
        this.head = head;
    }

    void add(ByteBuf chunk) {
        if (bytes.size() + chunk.readableBytes() > MAX_BYTES) {
            throw new ToolException(
                    "BACKEND_REPLY_TOO_LARGE",
                    "The backend's reply is over the limit of 16 MB.",
                    "Ask for less, if the tool has a filter or a limit.");
        }
        bytes.writeBytes(ByteBufUtil.getBytes(chunk));
    }

    BackendReply toReply() {
        return new BackendReply(head.status().code(), head.responseHeaders(), bytes.toByteArray());
    }
}
