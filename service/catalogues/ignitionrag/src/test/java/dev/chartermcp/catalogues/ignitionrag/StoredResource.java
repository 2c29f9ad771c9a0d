package dev.chartermcp.catalogues.ignitionrag;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** A backend that holds one resource and, like the platform's public API, replaces each field that a PATCH names. */
final class StoredResource implements FakeBackend.Script {
    private final ObjectNode fields;
    private final String tagFormat;
    private int version;
    private Runnable afterEachRead = () -> {};

    /** {@code tagFormat} makes an ETag of the version; with null there are no versions. */
    StoredResource(String json, String tagFormat) {
        this.fields = (ObjectNode) Json.MAPPER.readTree(json);
        this.tagFormat = tagFormat;
    }

    synchronized ObjectNode fields() {
        return fields.deepCopy();
    }

    /** Someone else makes this change between each of the next {@code times} reads and its write. */
    synchronized void overtake(int times, Consumer<ObjectNode> change) {
        AtomicInteger left = new AtomicInteger(times);
        afterEachRead = () -> {
            if (left.getAndDecrement() > 0) {
                change.accept(fields);
                version++;
            }
        };
    }

    @Override
    public synchronized Mono<Void> answer(FakeBackend.Request request, HttpServerResponse response) {
        if (request.method().equals("PATCH")) {
            String ifMatch = request.headers().get("If-Match");
            if (ifMatch != null && !ifMatch.equals("\"" + version + "\"")) {
                return FakeBackend.reply(412, "{\"error\":\"Changed\"}").answer(request, response);
            }
            fields.setAll((ObjectNode) Json.MAPPER.readTree(request.body()));
            version++;
        }
        if (tagFormat != null) {
            response.header("ETag", tagFormat.formatted(version));
        }
        Mono<Void> reply = FakeBackend.reply(200, fields.toString()).answer(request, response);
        if (request.method().equals("GET")) {
            afterEachRead.run();
        }
        return reply;
    }
}
