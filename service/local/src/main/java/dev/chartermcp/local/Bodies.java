package dev.chartermcp.local;

import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;

/** Reads a request's body as it was sent, whatever its content type says. */
public final class Bodies {
    private Bodies() {}

    /** Empty if there is no body, and a 413 if it is over the limit. */
    public static Mono<byte[]> read(ServerHttpRequest request, int maxMegabytes) {
        return DataBufferUtils.join(request.getBody(), maxMegabytes << 20)
                .onErrorMap(
                        DataBufferLimitException.class,
                        tooLarge -> new ApiException(
                                413, "CONTENT_TOO_LARGE", "The request is larger than " + maxMegabytes + " MB."))
                .map(Bodies::drain);
    }

    private static byte[] drain(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }
}
