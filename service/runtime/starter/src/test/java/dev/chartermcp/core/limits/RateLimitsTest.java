package dev.chartermcp.core.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

class RateLimitsTest {
    private static final String AGENT = "{\"agentId\":\"a\"}";
    private static TestServer server;

    @BeforeAll
    static void start() {
        server = new TestServer(
                "RATE_LIMIT_MAX=5", "RATE_LIMIT_WINDOW=3600000", "RATE_LIMIT_TOOL=2", "TRUSTED_PROXIES=127.0.0.0/8");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    @DisplayName("one user over the limit does not refuse another at the same address")
    void byCaller() {
        TestClient ann = server.client().as("dsk_acme_ann");
        assertThat(statuses(ann, 5)).containsOnly(200);

        Answer refused = ann.rpc("ping");
        assertThat(refused.status()).isEqualTo(429);
        assertThat(Integer.parseInt(refused.header("Retry-After"))).isBetween(1, 3600);
        assertThat(server.client().as("dsk_acme_bob").rpc("ping").status()).isEqualTo(200);
        assertThat(server.client()
                        .as(FakeBackend.SERVICE_KEY)
                        .with("X-Organization-Id", "acme")
                        .with("X-User-Id", "ann")
                        .rpc("ping")
                        .status())
                .as("the same caller by another credential")
                .isEqualTo(429);
    }

    @Test
    void aBatchMemberOverAToolsLimitGetsItsOwnError() {
        String call = TestClient.request("tools/call", "{\"name\":\"get_agent\",\"arguments\":" + AGENT + "}");
        String batch = IntStream.rangeClosed(1, 3)
                .mapToObj(id -> call.replace("\"id\":1", "\"id\":" + id))
                .collect(Collectors.joining(",", "[", "]"));

        Answer answer = server.client().as("dsk_batch").post(batch);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.json())
                .extracting(member -> member.at("/error/data/code").asString(""))
                .containsExactly("", "", "RATE_LIMITED");
    }

    @Test
    void anAddressThatGuessesIsStoppedButItsKnownKeysStillWork() {
        TestClient guesser = server.client().with("X-Forwarded-For", "203.0.113.1, 192.0.2.7");
        assertThat(guesser.as("dsk_known").rpc("ping").status()).isEqualTo(200);
        assertThat(statuses(guesser.as("dsk_bad"), 6)).containsExactly(401, 401, 401, 401, 401, 429);
        server.clock.advance(Duration.ofMinutes(2));
        server.backend.reset();

        assertThat(guesser.with("X-Forwarded-For", "203.0.113.2, 192.0.2.7")
                        .as("dsk_bad2")
                        .rpc("ping")
                        .status())
                .isEqualTo(429);
        assertThat(server.backend.validations()).isEmpty();
        assertThat(guesser.as("eyJ.expired.token").rpc("ping").status()).isEqualTo(401);
        assertThat(guesser.as("dsk_known").rpc("ping").status()).isEqualTo(200);
        assertThat(guesser.with("X-Forwarded-For", "192.0.2.8")
                        .as("dsk_bad")
                        .rpc("ping")
                        .status())
                .isEqualTo(401);
    }

    @Test
    void theGlobalLimitCountsOnlyAdmittedRequests() throws IOException {
        try (var direct = new TestServer("RATE_LIMIT_MAX=2", "RATE_LIMIT_GLOBAL=3")) {
            assertThat(statuses(direct.client().as("dsk_greedy"), 5)).containsExactly(200, 200, 429, 429, 429);
            assertThat(statuses(direct.client().as("dsk_modest"), 2)).containsExactly(200, 429);
        }
    }

    @Test
    void aCallerHoldsALimitedNumberOfStreams() {
        TestClient client = TestServer.shared().client().as("dsk_streams");
        List<Integer> statuses = new CopyOnWriteArrayList<>();
        Disposable streams = Flux.range(0, OpenStreams.MAX_PER_CALLER)
                .flatMap(i -> client.open())
                .subscribe(statuses::add);
        await().until(() -> statuses.size() == OpenStreams.MAX_PER_CALLER);

        assertThat(statuses).containsOnly(200);
        assertThat(client.open().blockFirst()).isEqualTo(429);
        streams.dispose();
        await().until(() -> client.open().blockFirst() == 200);
    }

    private static List<Integer> statuses(TestClient client, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> client.rpc("ping").status())
                .toList();
    }
}
