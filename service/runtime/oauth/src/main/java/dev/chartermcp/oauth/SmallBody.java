package dev.chartermcp.oauth;

import dev.chartermcp.core.request.RequestRefusedException;
import java.time.Duration;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.StringDecoder;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;

/** Reads a request's body on a route that anyone may call, within a size and a time. */
public final class SmallBody {
    private static final int MAX_BYTES = 16 * 1024;
    private static final Duration UPLOAD_TIME = Duration.ofSeconds(10);

    private SmallBody() {}

    public static Mono<String> of(ServerRequest request) {
        StringDecoder decoder = StringDecoder.allMimeTypes();
        decoder.setMaxInMemorySize(MAX_BYTES);
        return decoder.decodeToMono(
                        request.exchange().getRequest().getBody(), ResolvableType.forClass(String.class), null, null)
                .defaultIfEmpty("")
                .timeout(
                        UPLOAD_TIME,
                        Mono.error(() -> new RequestRefusedException(
                                408, "REQUEST_TIMEOUT", "The body did not arrive within 10 s.")))
                .onErrorMap(
                        DataBufferLimitException.class,
                        large -> new RequestRefusedException(413, "PAYLOAD_TOO_LARGE", "The body is over 16 KB."));
    }
}
