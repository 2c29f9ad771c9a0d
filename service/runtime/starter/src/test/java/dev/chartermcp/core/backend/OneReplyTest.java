package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.WireBackend.Script;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Whatever comes down a connection, a call gets its own reply or an error. */
class OneReplyTest {
    private static WireBackend backend;
    private static TestServer server;

    @BeforeAll
    static void start() throws IOException {
        backend = new WireBackend();
        server = new TestServer("DESK_ADDRESS=" + backend.url(), "BACKEND_TIMEOUT=" + WireBackend.TIMEOUT_MILLIS);
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        backend.close();
    }

    /** A backend that has sent stray bytes gets new connections for a while, which would make the next test easy. */
    @BeforeEach
    void forgetStrayBytes() {
        server.restart();
    }

    @ParameterizedTest
    @EnumSource(names = {"PROCESSING", "TWICE_IN_PIECES", "TWICE_LATE", "BODY_AFTER_NO_CONTENT", "UPGRADE", "TOO_LATE"})
    void theNextCallsGetTheirOwnReplies(Script script) {
        call("ann", script, 0).block();
        Flux.range(1, 8).flatMap(number -> call("bob", Script.PLAIN, number)).blockLast();
    }

    @Test
    void aConnectionWhoseExchangeEndedCleanlyIsUsedAgain() {
        int before = backend.connections();
        List<Script> clean = List.of(Script.PLAIN, Script.PROCESSING, Script.CHUNKED, Script.EARLY_HINTS);

        Flux.range(0, 12)
                .concatMap(number -> call("ann", clean.get(number % 4), number))
                .blockLast();

        // Each event loop has its own.
        assertThat(backend.connections() - before)
                .isLessThanOrEqualTo(Runtime.getRuntime().availableProcessors());
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void interleavedTenantsNeverSeeEachOthersReplies(long seed) {
        var random = new Random(seed);
        List<Script> scripts = List.of(Script.values());
        List<Mono<?>> calls = new ArrayList<>();
        for (int number = 0; number < 150; number++) {
            Script drawn = scripts.get(random.nextInt(scripts.size()));
            // Stray bytes end reuse, so they come in the second half; a timeout is slow, so it is rare.
            boolean skipped = (drawn.sendsMoreThanAsked() && number < 75) || (drawn == Script.TOO_LATE && number > 40);
            Mono<?> call = call("org" + random.nextInt(10), skipped ? Script.PLAIN : drawn, number);
            calls.add(random.nextInt(8) == 0 ? call.take(Duration.ofMillis(random.nextInt(100))) : call);
        }

        assertThat(Flux.merge(Flux.fromIterable(calls), 12).count().block()).isGreaterThan(110);
    }

    private static Mono<Answer> call(String tenant, Script script, int number) {
        String id = script + "-" + number;
        return server.client()
                .as(FakeBackend.SERVICE_KEY)
                .with("X-Organization-Id", tenant)
                .callLater("get_agent", Json.object().put("agentId", id))
                .doOnNext(answer -> {
                    if (script.answers()) {
                        assertThat(answer.result())
                                .isEqualTo(Json.object().put("id", id).put("name", tenant));
                    } else {
                        assertThat(answer.errorCode()).as(id).startsWith("BACKEND_");
                    }
                });
    }
}
