package dev.chartermcp.core.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/** Who is held to account for bad keys, where no proxy has been named. */
class AttemptsTest {
    private static final int LIMIT = 3;

    private final TestServer server = new TestServer("RATE_LIMIT_MAX=" + LIMIT, "RATE_LIMIT_WINDOW=3600000");

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void oneGuesserBehindAProxyLocksNobodyElseOut() {
        // The proxy appends the last address; the guesser chooses what comes before it.
        assertThat(IntStream.range(0, LIMIT + 1).map(i -> status("10.0.0." + i + ", 192.0.2.1", "dsk_bad" + i)))
                .containsExactly(401, 401, 401, 429);

        assertThat(status("192.0.2.2", "dsk_new")).isEqualTo(200);
    }

    @Test
    void forgedAddressesMeetTheProxysOwnLimit() {
        List<Integer> statuses = IntStream.range(0, 20 * LIMIT)
                .mapToObj(i -> status("192.0.2." + i, "dsk_bad" + i))
                .toList();

        assertThat(statuses).filteredOn(status -> status == 401).hasSize(10 * LIMIT);
        assertThat(server.backend.validations()).hasSize(10 * LIMIT);
    }

    @Test
    void busyAddressesLeaveRoomForANewOne() {
        List<Integer> statuses = IntStream.range(0, 20 * LIMIT)
                .mapToObj(i -> status("192.0.2." + i / LIMIT, "dsk_bad" + i))
                .toList();

        assertThat(statuses).endsWith(401, 429, 429);
        assertThat(status("198.51.100.1", "dsk_new")).isEqualTo(200);
    }

    @Test
    void anIpv6NetworkIsOneSender() {
        server.restart("TRUSTED_PROXIES=127.0.0.1");

        assertThat(IntStream.range(0, LIMIT + 1).map(i -> status("2001:db8:0:1:" + i + "::1", "dsk_bad" + i)))
                .containsExactly(401, 401, 401, 429);
        assertThat(status("2001:db8:0:2::1", "dsk_bad")).isEqualTo(401);
    }

    @Test
    void namingTheProxiesEndsTheBenefitOfTheDoubt() {
        server.restart("TRUSTED_PROXIES=10.0.0.1");

        assertThat(IntStream.range(0, LIMIT + 1).map(i -> status("192.0.2." + i, "dsk_bad" + i)))
                .containsExactly(401, 401, 401, 429);
    }

    @Test
    void checksInFlightCountAgainstTheirSender() {
        Sinks.Empty<Void> verdict = Sinks.empty();
        server.backend.validates((request, response) -> verdict.asMono()
                .then(FakeBackend.reply(401, "{\"error\":\"No\",\"code\":\"INVALID_API_KEY\"}")
                        .answer(request, response)));

        List<Integer> statuses = Flux.range(0, 10)
                .flatMap(i -> server.client().as("dsk_bad" + i).callLater("get_agent", "{}"))
                .map(Answer::status)
                .index((index, status) -> {
                    if (index == 10 - LIMIT - 1) {
                        verdict.tryEmitEmpty().orThrow();
                    }
                    return status;
                })
                .collectList()
                .block();

        assertThat(statuses).containsOnly(429, 401).endsWith(429, 401, 401, 401);
        assertThat(server.backend.validations()).hasSize(LIMIT);
    }

    private int status(String forwardedFor, String key) {
        return server.client()
                .with("X-Forwarded-For", forwardedFor)
                .as(key)
                .rpc("ping")
                .status();
    }
}
