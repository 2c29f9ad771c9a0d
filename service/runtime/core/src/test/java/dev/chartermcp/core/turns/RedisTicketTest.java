package dev.chartermcp.core.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Digests;
import dev.chartermcp.core.store.Redis;
import dev.chartermcp.testing.TestRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import reactor.core.publisher.Mono;

@EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
class RedisTicketTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @AutoClose
    private final TestRedis server = new TestRedis();

    @AutoClose
    private final Redis redis = new Redis(server.url());

    RedisTicketTest() throws IOException {}

    @Test
    void replicasAreServedInTheOrderTheyCameAndLeaveNothingBehind() throws IOException {
        Ticket holder = holding(redis, "a");
        Queue<Integer> served = new ConcurrentLinkedQueue<>();
        for (int arrival : List.of(2, 3, 4, 5)) {
            var ticket = new RedisTicket(redis, "a");
            ticket.awaitTurn()
                    .then(Mono.fromRunnable(() -> served.add(arrival)))
                    .then(ticket.leave())
                    .subscribe();
            await().until(() ->
                    server.run("LLEN charter:turn:" + Digests.sha256("a")).equals("" + arrival));
        }

        holder.leave().block();

        await().until(() -> server.run("DBSIZE").equals("0"));
        assertThat(served).containsExactly(2, 3, 4, 5);
    }

    @Test
    void aSlowHolderKeepsItsTurnAndADeadOneLosesIt() {
        Ticket slow = holding(redis, "slow");
        CompletableFuture<Void> behindSlow =
                new RedisTicket(redis, "slow").awaitTurn().toFuture();
        try (var dying = new Redis(server.url())) {
            holding(dying, "dead");
        }

        // This takes a whole lease, which the slow one began earlier.
        holding(redis, "dead").leave().block();

        assertThat(behindSlow).isNotDone();
        assertThat(slow.hasKeptTurn().block()).isTrue();
        behindSlow.cancel(false);
        slow.leave().block();
    }

    private static Ticket holding(Redis redis, String key) {
        var ticket = new RedisTicket(redis, key);
        ticket.awaitTurn().block(TIMEOUT);
        return ticket;
    }
}
