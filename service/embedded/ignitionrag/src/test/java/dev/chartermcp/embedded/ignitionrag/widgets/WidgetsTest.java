package dev.chartermcp.embedded.ignitionrag.widgets;

import static dev.chartermcp.embedded.ignitionrag.models.Equipped.MODEL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.chat.ChatEvents;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import dev.chartermcp.embedded.llm.ScriptedLlm;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class WidgetsTest {
    private static final HttpClient BROWSER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String SITE = "https://shop.example";
    private static final Map<String, String> HELLO = Map.of("query", "Hello");

    private final TenantClient client = Equipped.newTenant();
    private final JsonNode widget = client.post(
                    "/widgets",
                    Map.of(
                            "name",
                            "Help",
                            "agentId",
                            ChatEvents.newAgent(client, Map.of()),
                            "allowedOrigins",
                            List.of(" HTTPS://Shop.example:443/")))
            .ok();
    private final String path = "/widgets/" + widget.path("id").asString();
    private final String key = widget.path("publicKey").asString();

    @BeforeEach
    void answerEverything() {
        MODEL.otherwise(request -> ScriptedLlm.Reply.text("Hi."));
    }

    @Test
    void analyticsCountOnlyAnsweredQuestions() throws Exception {
        assertThat(client.get(path + "/analytics").ok().path("messages").asInt())
                .isZero();

        String sessionId = ask(key, SITE, HELLO).ok().path("sessionId").asString();
        ask(key, SITE, Map.of("query", "More", "sessionId", sessionId)).ok();
        ask(key, SITE, HELLO).ok();
        ask(key, "https://other.example", HELLO).refused(403, "FORBIDDEN");
        MODEL.fail(500, "{}");
        assertThat(ask(key, SITE, HELLO).refused(424, "LLM_FAILED")).doesNotContain(MODEL.url());

        JsonNode analytics = client.get(path + "/analytics?days=2").ok();
        assertThat(analytics.path("conversations").asInt()).isEqualTo(2);
        assertThat(analytics.path("messages").asInt()).isEqualTo(3);
        assertThat(analytics
                        .path("daily")
                        .valueStream()
                        .mapToInt(day -> day.path("messages").asInt())
                        .sum())
                .isEqualTo(3);
        assertThat(MODEL.requests().get(1).text()).isEqualTo("Hello\nHi.\nMore");
        client.strangers().forEach(stranger -> stranger.get(path + "/analytics").refused(404, "NOT_FOUND"));
    }

    @Test
    void aKeyStopsWorkingWhenReplacedTurnedOffOrDeleted() throws Exception {
        String fresh = client.post(path + "/regenerate-key", null)
                .ok()
                .path("publicKey")
                .asString();

        ask(key, SITE, HELLO).refused(404, "NOT_FOUND");
        ask(fresh, SITE, HELLO).ok();
        client.patch(path, Map.of("isActive", false)).ok();
        ask(fresh, SITE, HELLO).refused(404, "NOT_FOUND");
        client.delete(path).ok();
        client.get(path).refused(404, "NOT_FOUND");
    }

    @Test
    void answersFromACollectionWithItsOwnModel() throws Exception {
        String collectionId = Equipped.handbook(client);
        client.patch(
                        path,
                        "{\"agentId\": null, \"collectionId\": \"%s\", \"llmConfigId\": \"spare\"}"
                                .formatted(collectionId))
                .ok();
        Equipped.SPARE.say("Three months.");

        assertThat(ask(key, SITE, Map.of("query", "What is the notice period?"))
                        .ok()
                        .at("/sources/0")
                        .asString())
                .isEqualTo("lease.md");
        assertThat(Equipped.SPARE.requests().get(0).text()).contains("The notice period is three months.");
    }

    @Test
    void aBrowserMayCallAndReadsTheAppearance() throws Exception {
        Reply preflight = send(visit(key + "/chat", SITE)
                .header("Access-Control-Request-Method", "POST")
                .method("OPTIONS", HttpRequest.BodyPublishers.noBody()));

        assertThat(preflight.headers().firstValue("Access-Control-Allow-Origin"))
                .hasValue("*");
        assertThat(send(visit(key, SITE)).ok().path("name").asString()).isEqualTo("Help");
    }

    @Test
    void refusesBadInputAndAFlood() throws Exception {
        client.patch(path, Map.of("allowedOrigins", List.of("shop.example/help")))
                .refused(400, "VALIDATION_ERROR");
        ask(key, SITE, Map.of("query", "Hello", "sessionId", "the-owners-own")).refused(400, "VALIDATION_ERROR");
        ask(key, SITE, Map.of()).refused(400, "VALIDATION_ERROR");
        Reply tooLarge = ask(key, SITE, Map.of("query", "Hello", "padding", "x".repeat(1 << 20)));
        tooLarge.refused(413, "CONTENT_TOO_LARGE");
        assertThat(tooLarge.headers().firstValue("Connection")).hasValue("close");

        // The flood may straddle two minutes.
        int answered = 0;
        while (answered <= 60 && ask(key, SITE, HELLO).status() != 429) {
            answered++;
        }
        assertThat(answered).isBetween(30, 60);
    }

    @Test
    void analyticsDoNotReadTheDaysBeforeThoseAskedFor() {
        String id = widget.path("id").asString();
        Equipped.BACKEND.bean(JdbcClient.class).sql("""
            WITH RECURSIVE visits(n) AS (SELECT 1 UNION SELECT n + 1 FROM visits LIMIT 1000)
            INSERT INTO widget_messages SELECT ?, n, '2020-01-01T00:00:00.000Z' FROM visits""").param(id).update();

        int steps = Equipped.BACKEND.sqlSteps(() -> assertThat(
                        Equipped.BACKEND.bean(WidgetUsage.class).over(id, 30).getLastUsedAt())
                .startsWith("2020"));

        assertThat(steps).isBetween(1, 1000);
    }

    private static Reply ask(String publicKey, String origin, Map<String, String> body) throws Exception {
        return send(visit(publicKey + "/chat", origin)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(body))));
    }

    private static HttpRequest.Builder visit(String route, String origin) {
        return HttpRequest.newBuilder(Equipped.BACKEND.url().resolve("/hooks/widgets/" + route))
                .header("Origin", origin);
    }

    private static Reply send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = BROWSER.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), response.body(), response.headers());
    }
}
