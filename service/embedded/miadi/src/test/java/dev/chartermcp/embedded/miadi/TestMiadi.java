package dev.chartermcp.embedded.miadi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.host.BackendHost;
import dev.chartermcp.embedded.host.RunningBackend;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.context.annotation.Primary;
import tools.jackson.databind.JsonNode;

/** The real backend on a loopback port, with a clock that tests move. */
public final class TestMiadi implements AutoCloseable {
    public static final String WEBHOOK_SECRET = "secret-of-the-hook";
    public static final ScriptedLlm MODEL = ScriptedLlm.start();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private static TestMiadi shared;

    private final Map<String, String> settings = new HashMap<>();
    private RunningBackend running;

    public record Reply(int status, String text) {
        public JsonNode ok() {
            assertThat(status).as(text).isEqualTo(200);
            return Json.MAPPER.readTree(text);
        }

        /** The message of a reply that must be this refusal. */
        public String refused(int expectedStatus, String code) {
            assertThat(status).as(text).isEqualTo(expectedStatus);
            assertThat(Json.MAPPER.readTree(text).path("code").asString()).isEqualTo(code);
            return Json.MAPPER.readTree(text).path("error").asString();
        }
    }

    public TestMiadi(Map<String, String> overrides) {
        settings.put("DATA_DIR", Path.of("target", "test-data", Ids.next("run")).toString());
        settings.putAll(overrides);
        start();
    }

    /** Has {@link #MODEL} and a webhook secret, and may call servers on 127.0.0.1. Never close it. */
    public static synchronized TestMiadi shared() {
        if (shared == null) {
            Map<String, String> settings = new HashMap<>(MODEL.settings());
            settings.put("MIADI_WEBHOOK_SECRET", WEBHOOK_SECRET);
            settings.put("MIADI_USER_ACCESS", "ana=write, b=c@example.com = Read");
            settings.put("OUTBOUND_ALLOWED_HOSTS", "127.0.0.1");
            shared = new TestMiadi(settings);
        }
        return shared;
    }

    public static synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    /** {@code query} is names and values in turn. */
    public Reply get(String path, String... query) {
        String encoded = IntStream.range(0, query.length / 2)
                .mapToObj(i -> query[2 * i] + "=" + URLEncoder.encode(query[2 * i + 1], UTF_8))
                .collect(Collectors.joining("&", "?", ""));
        return send("GET", path + encoded, "");
    }

    public Reply post(String path, Object json) {
        return send("POST", path, json);
    }

    /** {@code json} is text, or anything that Jackson can write. */
    public Reply send(String method, String path, Object json, String... headers) {
        String[] own = {"Authorization", "Bearer " + running.secret(), "Content-Type", "application/json"};
        return sendBare(
                method,
                "/api" + path,
                json instanceof String text ? text : Json.MAPPER.writeValueAsString(json),
                Stream.concat(Stream.of(own), Stream.of(headers)).toArray(String[]::new));
    }

    /** A request with only the given headers, and so without the service secret. */
    public Reply sendBare(String method, String path, String body, String... headers) {
        HttpRequest request = HttpRequest.newBuilder(running.url().resolve(path))
                .timeout(Duration.ofSeconds(20))
                .headers(headers)
                .method(method, BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                HTTP.sendAsync(request, BodyHandlers.ofString(UTF_8)).join();
        return new Reply(response.statusCode(), response.body());
    }

    public static List<String> texts(JsonNode array, String pointer) {
        return array.valueStream().map(item -> item.at(pointer).asString()).toList();
    }

    public void restart() {
        close();
        start();
    }

    @Override
    public void close() {
        running.close();
    }

    private void start() {
        running = BackendHost.own(new MiadiBackend(), new Variables(settings), MovedClock.class);
    }

    @Primary
    static final class MovedClock extends Clock {
        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
