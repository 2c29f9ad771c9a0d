package dev.chartermcp.embedded.miadi.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.common.Hmac;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.miadi.TestMiadi;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EventsTest {
    private static final String HOOK = "/hooks/miadi/github";

    private final TestMiadi miadi = TestMiadi.shared();
    private final String type = Ids.next("kind");

    @Test
    void anEventGoesOnceToEachAgentThatAskedForIt() {
        String byType = register(type.toUpperCase(Locale.ROOT));
        String byAction = register(type + ".opened");
        String other = register("push");

        assertThat(deliver("1", "{\"action\":\"opened\",\"title\":\"é🙂\"}")
                        .ok()
                        .path("agents")
                        .asInt())
                .isEqualTo(2);
        deliver("2", "payload=" + URLEncoder.encode("{\"action\":\"closed\",\"title\":\"a+b c\"}", UTF_8))
                .ok();

        assertThat(TestMiadi.texts(fetch(byType).path("events"), "/payload/title"))
                .containsExactly("é🙂", "a+b c");
        assertThat(TestMiadi.texts(fetch(byAction).path("events"), "/eventId")).containsExactly("1");
        assertThat(fetch(other).path("events")).isEmpty();
        deliver("1", "{\"action\":\"opened\"}").ok();
        assertThat(fetch(byType).path("events")).as("after a redelivery").isEmpty();
        miadi.get("/workflow/agent-notify", "agentId", "nobody").refused(404, "NOT_FOUND");
    }

    @Test
    void aDeliveryThatIsUnsignedAlteredOrMalformedIsRefused() {
        String agent = register(type);

        miadi.sendBare("POST", HOOK, "{}", "X-GitHub-Event", type).refused(401, "INVALID_SIGNATURE");
        miadi.sendBare("POST", HOOK, "{ }", "X-GitHub-Event", type, "X-Hub-Signature-256", signature("{}"))
                .refused(401, "INVALID_SIGNATURE");
        Stream.of("", "[]", "{", "payload=%").forEach(body -> deliver("1", body).refused(400, "VALIDATION_ERROR"));

        assertThat(fetch(agent).path("events")).isEmpty();
    }

    @Test
    void largeEventsComeAFewAtATimeAndOldOnesAreDropped() {
        String agent = register(type);
        Stream.of("1", "2", "3")
                .forEach(id -> deliver(id, "{\"body\":\"%s\"}".formatted("x".repeat(35_000)))
                        .ok());

        JsonNode first = fetch(agent);
        assertThat(TestMiadi.texts(first.path("events"), "/eventId")).containsExactly("1");
        assertThat(first.path("remaining").asInt()).isEqualTo(2);
        assertThat(TestMiadi.texts(fetch(agent).path("events"), "/eventId")).containsExactly("2");

        TestMiadi.advance(Duration.ofDays(7));
        assertThat(fetch(agent).path("events")).isEmpty();
    }

    @Test
    void aCallbackIsPostedAndTheEventStillWaits() throws IOException, InterruptedException {
        BlockingQueue<JsonNode> posted = new LinkedBlockingQueue<>();
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            posted.add(Json.MAPPER.readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(500, -1);
            exchange.close();
        });
        receiver.start();
        try {
            String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/";
            miadi.post(
                            "/workflow/agent-notify",
                            Map.of("agentId", type, "eventTypes", List.of(type), "callbackUrl", "nowhere"))
                    .refused(400, "VALIDATION_ERROR");
            miadi.post(
                            "/workflow/agent-notify",
                            Map.of("agentId", type, "eventTypes", List.of(type), "callbackUrl", url))
                    .ok();

            deliver("1", "{\"n\":1}").ok();

            assertThat(posted.poll(20, TimeUnit.SECONDS)).isEqualTo(fetch(type).at("/events/0"));
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void aRegistrationNamesEachTypeThatGitHubDoesNotSend() {
        List<String> types =
                List.of("pushh", "issues.open", "push.*", "star.*", "issues.opened", "star.created", "Push");

        String message = miadi.post("/workflow/agent-notify", Map.of("agentId", Ids.next("agent"), "eventTypes", types))
                .ok()
                .path("message")
                .asString();

        assertThat(message)
                .contains(
                        "\"pushh\" is not",
                        "Did you mean \"push\"",
                        "\"issues.open\" is not",
                        "\"push.*\" is not",
                        "\"star.*\" is not")
                .doesNotContain("issues.opened", "star.created", "\"push\" is not");
    }

    private String register(String eventType) {
        return miadi.post(
                        "/workflow/agent-notify",
                        Map.of("agentId", Ids.next("agent"), "eventTypes", List.of(eventType)))
                .ok()
                .path("agentId")
                .asString();
    }

    private JsonNode fetch(String agent) {
        return miadi.get("/workflow/agent-notify", "agentId", agent).ok();
    }

    private TestMiadi.Reply deliver(String id, String body) {
        String contentType = body.startsWith("payload=") ? "application/x-www-form-urlencoded" : "application/json";
        return miadi.sendBare(
                "POST",
                HOOK,
                body,
                "Content-Type",
                contentType,
                "X-GitHub-Event",
                type,
                "X-GitHub-Delivery",
                id,
                "X-Hub-Signature-256",
                signature(body));
    }

    private static String signature(String body) {
        return "sha256="
                + HexFormat.of().formatHex(Hmac.sha256(TestMiadi.WEBHOOK_SECRET.getBytes(UTF_8), body.getBytes(UTF_8)));
    }
}
