package dev.chartermcp.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterFile;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Map;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.codec.multipart.DefaultPartHttpMessageReader;
import org.springframework.http.codec.multipart.Part;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * A request that reached the {@link ScriptedBackend}.
 *
 * @param method in upper case
 * @param path as it was sent, still encoded, and without the query
 * @param query the parameters, decoded
 * @param content the body's bytes, which are empty if there was none, and its media type
 */
public record ReceivedRequest(
        String catalogue,
        String operationId,
        String method,
        String path,
        MultiValueMap<String, String> query,
        HttpHeaders headers,
        CharterFile content) {
    /** The body as text, which is empty if there was none. */
    public String text() {
        return content.text();
    }

    /** The body as JSON, or a missing node if there was none. */
    public JsonNode body() {
        return Json.MAPPER.readTree(text());
    }

    /** The body as a generated type. */
    public <T> T body(Class<T> type) {
        return Json.MAPPER.readValue(text(), type);
    }

    /** The fields of a URL-encoded form, decoded. The test fails if the body is anything else. */
    public MultiValueMap<String, String> form() {
        expect(MediaType.APPLICATION_FORM_URLENCODED);
        return new LinkedMultiValueMap<>(new QueryStringDecoder(text(), UTF_8, false, Integer.MAX_VALUE).parameters());
    }

    /** The parts of a multipart body, files or not, by name. The test fails if the body is anything else. */
    public MultiValueMap<String, CharterFile> parts() {
        expect(new MediaType("multipart"));
        var reader = new DefaultPartHttpMessageReader();
        reader.setMaxInMemorySize(-1);
        var message = MockServerHttpRequest.post("/")
                .headers(headers)
                .body(Mono.just(DefaultDataBufferFactory.sharedInstance.wrap(content.bytes())));
        var parts = new LinkedMultiValueMap<String, CharterFile>();
        reader.read(ResolvableType.forClass(Part.class), message, Map.of())
                .toIterable()
                .forEach(part -> parts.add(part.name(), fileOf(part)));
        return parts;
    }

    private static CharterFile fileOf(Part part) {
        byte[] bytes = DataBufferUtils.join(part.content())
                .map(buffer -> {
                    byte[] all = new byte[buffer.readableByteCount()];
                    buffer.read(all);
                    return all;
                })
                .blockOptional()
                .orElse(new byte[0]);
        return CharterFile.of(bytes)
                .withFilename(part.headers().getContentDisposition().getFilename())
                .withMediaType(part.headers().getFirst(HttpHeaders.CONTENT_TYPE));
    }

    private void expect(MediaType type) {
        if (!type.includes(headers.getContentType())) {
            throw new AssertionError("Expected the body for %s to be %s, but its Content-Type is %s."
                    .formatted(operationId, type, headers.getContentType()));
        }
    }
}
