package dev.chartermcp.boot.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

class EventLoopTest {
    /** BlockHound cannot be uninstalled, so it only takes notes, and later tests go on as before. */
    private static final Queue<Throwable> BLOCKED = new ConcurrentLinkedQueue<>();

    @BeforeAll
    static void watch() {
        BlockHound.install(
                builder -> builder.blockingMethodCallback(method -> BLOCKED.add(new Throwable(method.toString())))
                        // The kernel's generator answers at once, and these locks are held for a few instructions.
                        .allowBlockingCallsInside("java.security.SecureRandom", "nextBytes")
                        .allowBlockingCallsInside("java.util.concurrent.locks.ReentrantLock", "lock"));
    }

    @Test
    void signingInAndCallingToolsBlocksNoEventLoop() {
        TestServer server = OAuthServer.shared();
        // The first pass loads classes and their resources.
        useEverything(server);
        server.clock.advance(Duration.ofMinutes(10));
        BLOCKED.clear();

        useEverything(server);

        assertThat(BLOCKED).isEmpty();
    }

    @Test
    void blockingWouldBeNoticed() {
        BLOCKED.clear();

        Mono.fromCallable(() -> new CountDownLatch(1).await(1, TimeUnit.MILLISECONDS))
                .subscribeOn(Schedulers.parallel())
                .block();

        assertThat(BLOCKED).isNotEmpty();
    }

    private static void useEverything(TestServer server) {
        var oauth = new OAuthClient(server::client);
        TestClient client = oauth.using(oauth.refresh(oauth.signIn("dsk_acme")).json());
        String serverKey =
                server.bean(ServerKeys.class).create("notes", "ann", Scope.ALL).block();

        client.call("get_agent", "{\"agentId\":\"a\"}").result();
        client.call("attach_server", "{\"agentId\":\"a\",\"name\":\"s\",\"url\":\"https://s.example\"}")
                .result();
        client.call("get_agent", "{}").toolError();
        assertThat(server.client().at("/mcp/notes").as(serverKey).toolNames()).hasSize(3);
        assertThat(Stream.of("/health", "/oauth/health")
                        .map(path -> client.at(path).get().status()))
                .containsOnly(200);
    }
}
