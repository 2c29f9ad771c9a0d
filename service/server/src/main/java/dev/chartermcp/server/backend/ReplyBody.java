package dev.chartermcp.server.backend;

import dev.chartermcp.common.HeapBudget;
import dev.chartermcp.spi.ToolException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.io.ByteArrayOutputStream;
import reactor.netty.http.client.HttpClientResponse;

/** Gathers a reply's body, up to the limit and while there is room for it. */
final class ReplyBody {
    static final int MAX_BYTES = 16 * 1024 * 1024;

    private final HttpClientResponse head;
    private final HeapBudget.Claim claim;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);

    ReplyBody(HttpClientResponse head, HeapBudget.Claim claim) {
        this.head = head;
        this.claim = claim;
    }

    static ToolException tooLarge(String limit) {
        return new ToolException(
                "BACKEND_REPLY_TOO_LARGE",
                "The backend's reply is over the limit of " + limit + ".",
                "Ask for less, if the tool has a filter or a limit.");
    }

    void add(ByteBuf chunk) {
        if (bytes.size() + chunk.readableBytes() > MAX_BYTES) {
            throw tooLarge("16 MB");
        }
        if (!claim.tryAddBytes(chunk.readableBytes())) {
            throw noRoom();
        }
        bytes.writeBytes(ByteBufUtil.getBytes(chunk));
    }

    BackendReply toReply() {
        return new BackendReply(head.status().code(), head.responseHeaders(), bytes.toByteArray());
    }

    private ToolException noRoom() {
        return new ToolException(
                "SERVER_BUSY",
                "The backend answered with HTTP %d, but other large replies left no room for this one."
                        .formatted(head.status().code()),
                "Try again shortly. If this call changes data, check whether it did before you repeat it.");
    }
}
