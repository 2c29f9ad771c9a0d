package dev.chartermcp.embedded;

import dev.chartermcp.common.Json;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.server.reactive.ServerHttpRequest;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a request's body as it was sent, whatever its content type says: curl calls JSON a form unless told otherwise. */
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

    /** A missing node if the body is blank, and a 400 if it is not JSON. */
    public static JsonNode json(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException malformed) {
            throw ApiException.invalid("The body is not valid JSON.");
        }
    }

    /** The object that an anonymous caller posted, of at most 1 MB. No body counts as an empty object. */
    public static Mono<ObjectNode> object(ServerHttpRequest request) {
        return read(request, 1)
                .flatMap(body -> Blocking.call(() -> json(body)))
                .filter(json -> !json.isMissingNode())
                .map(json -> {
                    if (json instanceof ObjectNode object) {
                        return object;
                    }
                    throw ApiException.invalid("The body must be a JSON object.");
                })
                .defaultIfEmpty(Json.object());
    }

    /** Its bytes. The buffer is released. */
    public static byte[] drain(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }
}
