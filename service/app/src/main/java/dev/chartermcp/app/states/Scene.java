package dev.chartermcp.app.states;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Operation;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;

/** One state in the making: the values that it will give, and a client of the backend that uses them. */
final class Scene {

    private static final Duration TIMEOUT = Duration.ofSeconds(45);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final BackendContract contract;
    private final String url;
    private final Map<String, String> headers = new HashMap<>();
    private final Map<String, String> values = new HashMap<>();
    private final List<Runnable> undoings = new ArrayList<>();

    record Reply(int status, JsonNode body, @Nullable String version) {

        String text(String field) {
            return body.path(field).stringValue();
        }
    }

    Scene(BackendContract contract, String url, String secret) {
        this.contract = contract;
        this.url = url;
        header("Authorization", "Bearer " + secret);
    }

    /** Sends the header with every later request. */
    void header(String name, String value) {
        headers.put(name, value);
    }

    /** Gives the verifier a value, which also fills the path parameter of that name in later requests. */
    void give(String name, @Nullable String value) {
        values.put(name, requireNonNull(value, name));
    }

    String value(String name) {
        return requireNonNull(values.get(name), name);
    }

    /** The reply to a request that must succeed. {@code body} is JSON text. */
    Reply call(String operationId, @Nullable String body) {
        Reply reply = attempt(operationId, body);
        if (reply.status() >= 300) {
            throw new ApiException(
                    500, "STATE_FAILED", "%s answered %d: %s".formatted(operationId, reply.status(), reply.body()));
        }
        return reply;
    }

    Reply attempt(String operationId, @Nullable String body) {
        Operation operation = contract.operation(operationId);
        HttpRequest.Builder request = HttpRequest.newBuilder(UriComponentsBuilder.fromUriString(url + operation.path())
                        .build(values))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .method(operation.method(), HttpRequest.BodyPublishers.ofString(requireNonNullElse(body, "")));
        headers.forEach(request::header);
        HttpResponse<String> reply = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(
                reply.statusCode(),
                Json.MAPPER.readTree(reply.body()),
                reply.headers().firstValue("ETag").orElse(null));
    }

    /** Repeats a read until its {@code status} field is the one given. */
    void awaitStatus(String operationId, String status) {
        Instant deadline = Instant.now().plus(TIMEOUT);
        for (Reply reply = call(operationId, null);
                !reply.text("status").equals(status);
                reply = call(operationId, null)) {
            if (reply.text("status").equals("failed") || Instant.now().isAfter(deadline)) {
                throw new ApiException(
                        500, "STATE_FAILED", "%s never answered %s: %s".formatted(operationId, status, reply.body()));
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    /** Stored records may stay, but work that is left running would get in the next state's way. */
    void onTeardown(Runnable undoing) {
        undoings.add(undoing);
    }

    Map<String, String> values() {
        return Map.copyOf(values);
    }

    void tearDown() {
        undoings.forEach(Runnable::run);
    }
}
