package dev.chartermcp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TcpProxy;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

@EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
class RedisFailoverTest {
    private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(1));

    @Test
    void signInFollowsTheAddressToANewPrimaryAndHealthIsDownUntilThen() throws IOException {
        try (var first = new TestRedis();
                var second = new TestRedis();
                var address = new TcpProxy(first.port());
                TestServer server = OAuthServer.start("REDIS_URL=" + TestRedis.urlAt(address.port()))) {
            second.follow(first);
            awaitStore(server, "ok");
            var client = new OAuthClient(server::client);
            JsonNode tokens = client.signIn("dsk_acme");
            SOON.until(() -> second.run("HLEN charter:store:refresh-token").equals("1"));

            second.run("REPLICAOF NO ONE");
            first.follow(second);
            awaitStore(server, "down");
            assertThat(client.refresh(tokens).status()).isEqualTo(503);

            address.pointAt(second.port());
            awaitStore(server, "ok");
            assertThat(client.refresh(tokens).status()).isEqualTo(200);
        }
    }

    @Test
    void aRedisThatIsFullOrCannotSaveIsNotHealthyButIsStillRead() throws IOException {
        try (var redis = new TestRedis();
                TestServer server = OAuthServer.start("REDIS_URL=" + redis.url())) {
            awaitStore(server, "ok");
            var client = new OAuthClient(server::client);
            JsonNode tokens = client.signIn("dsk_acme");

            redis.run("CONFIG SET maxmemory 1");
            awaitStore(server, "down");
            server.clock.advance(Duration.ofMinutes(1));
            assertThat(client.using(tokens).rpc("ping").status()).isEqualTo(200);
            redis.run("CONFIG SET maxmemory 0");
            awaitStore(server, "ok");

            redis.removeFolder();
            redis.run("CONFIG", "SET", "save", "3600 1");
            redis.run("BGSAVE");
            SOON.until(() -> redis.run("SET any 1").startsWith("MISCONF"));
            awaitStore(server, "down");
            redis.run("CONFIG SET stop-writes-on-bgsave-error no");
            awaitStore(server, "ok");
        }
    }

    @Test
    void signInFollowsTheSentinelsAndOutlivesThem() throws IOException {
        try (var first = new TestRedis();
                var second = new TestRedis()) {
            second.follow(first);
            try (TestRedis stopped = first.sentinel("s&cret");
                    TestRedis sentinel = first.sentinel("s&cret")) {
                stopped.close();
                String url = "redis-sentinel://:p%40ss@127.0.0.1:" + stopped.port() + ",127.0.0.1:" + sentinel.port()
                        + "/1?sentinelMasterId=main&sentinelPassword=s%26cret";
                try (TestServer server = OAuthServer.start("REDIS_URL=" + url)) {
                    awaitStore(server, "ok");
                    var client = new OAuthClient(server::client);
                    JsonNode tokens = client.signIn("dsk_acme");
                    SOON.until(
                            () -> second.run("HLEN charter:store:refresh-token").equals("1"));

                    // The old primary can then never be demoted: only the Sentinel's word can move the server.
                    first.run("ACL SETUSER default -replicaof -slaveof");
                    SOON.until(() -> sentinel.run("SENTINEL FAILOVER main").equals("OK"));
                    SOON.ignoreExceptions().untilAsserted(() -> {
                        String id = new OAuthClient(server::client).id;
                        assertThat(second.run("HEXISTS charter:store:unused-client " + id))
                                .isEqualTo("1");
                        assertThat(first.run("HEXISTS charter:store:unused-client " + id))
                                .isEqualTo("0");
                    });
                    assertThat(first.run("ROLE")).startsWith("master");

                    first.close();
                    sentinel.close();
                    SOON.during(Duration.ofSeconds(2))
                            .until(() -> health(server).status() == 200);
                    assertThat(client.refresh(tokens).status()).isEqualTo(200);
                }
            }
        }
    }

    private static void awaitStore(TestServer server, String state) {
        SOON.untilAsserted(() -> {
            Answer health = health(server);
            assertThat(health.json().path("store").asString()).isEqualTo(state);
            assertThat(health.status()).isEqualTo(state.equals("ok") ? 200 : 503);
        });
    }

    private static Answer health(TestServer server) {
        return server.client().at("/oauth/health").get();
    }
}
