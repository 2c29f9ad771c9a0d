package dev.chartermcp.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.core.limits.Buckets;
import dev.chartermcp.core.limits.LocalBuckets;
import dev.chartermcp.core.limits.RedisBuckets;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.testing.TestClock;
import dev.chartermcp.testing.TestRedis;
import dev.chartermcp.testing.TestSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;

/** What the store and the buckets promise, on one machine and on Redis. */
class StoreTest {

    private static final LimitSettings.Limit TEN_A_MINUTE = new LimitSettings.Limit(10, Duration.ofMinutes(1));

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Promises {

        final TestClock clock = new TestClock();

        /** Two of each, as two processes would open them. */
        final List<Store> stores = new ArrayList<>();

        final List<Buckets> buckets = new ArrayList<>();

        Store store;
        String kind;

        @BeforeEach
        void useANewKind() {
            store = stores.get(0);
            kind = UUID.randomUUID().toString();
        }

        @Test
        void aWriteNeedsTheValueThatItExpects() {
            assertThat(store.replace(kind, "é 日\n", "", "first", null)).isFalse();
            assertThat(store.replace(kind, "é 日\n", null, "", null)).isTrue();
            assertThat(store.replace(kind, "é 日\n", null, "again", null)).isFalse();
            assertThat(store.replace(kind, "é 日\n", "other", "wrong", null)).isFalse();
            assertThat(store.replace(kind, "é 日\n", "", "🙂", null)).isTrue();

            assertThat(stores.get(1).get(kind, "é 日\n")).contains("🙂");
            assertThat(store.get(kind + "x", "é 日\n")).isEmpty();
            assertThat(store.all(kind + "x")).isEmpty();
        }

        @Test
        void anExpiredEntryIsGoneForEveryMethod() {
            store.replace(kind, "brief", null, "1", Duration.ofMinutes(1));
            store.replace(kind, "renewed", null, "2", Duration.ofMinutes(1));
            store.replace(kind, "renewed", "2", "3", null);
            assertThat(store.all(kind)).hasSize(2);

            clock.advance(Duration.ofMinutes(2));

            assertThat(store.get(kind, "brief")).isEmpty();
            assertThat(store.take(kind, "brief")).isEmpty();
            assertThat(store.all(kind)).isEqualTo(Map.of("renewed", "3"));
            assertThat(store.replace(kind, "brief", null, "new", null)).isTrue();
        }

        @Test
        void whateverIsAddedAndTakenOnlyTheLargestSenderLosesItsOldest() {
            var random = new Random(11);
            Map<String, String> senderById = new LinkedHashMap<>();
            for (int step = 0; step < 300; step++) {
                clock.advance(Duration.ofSeconds(1));
                String id = "id\n" + step;
                // One name begins another, as addresses do.
                String sender = "10.0.0." + "1".repeat(1 + random.nextInt(1 + random.nextInt(9)));
                List<String> senders = List.copyOf(senderById.values());

                assertThat(stores.get(step % 2).addFor(sender, 6, kind, id, sender, Duration.ofDays(1)))
                        .isTrue();

                Map<String, String> kept = store.all(kind);
                assertThat(kept).containsKey(id).hasSize(Math.min(6, senders.size() + 1));
                for (String lost : senderById.keySet().stream()
                        .filter(old -> !kept.containsKey(old))
                        .toList()) {
                    String loser = senderById.get(lost);
                    int held = Collections.frequency(senders, loser);
                    assertThat(senders).allMatch(other -> Collections.frequency(senders, other) <= held);
                    assertThat(loser.equals(sender) || Collections.frequency(senders, sender) < held)
                            .isTrue();
                    assertThat(List.copyOf(senderById.keySet()).indexOf(lost)).isEqualTo(senders.indexOf(loser));
                    senderById.remove(lost);
                }
                senderById.put(id, sender);
                String taken = "id\n" + (step - random.nextInt(20));
                assertThat(store.take(kind, taken).orElse(null)).isEqualTo(senderById.remove(taken));
            }
        }

        @Test
        void entriesThatHaveNoSenderMakeWayLikeOneSendersAndExpiredOnesCountForNobody() {
            store.addFor("ann", 4, kind, "expired 1", "", Duration.ofMinutes(1));
            store.addFor("ann", 4, kind, "expired 2", "", Duration.ofMinutes(1));
            clock.advance(Duration.ofMinutes(2));
            for (int hours = 1; hours <= 3; hours++) {
                store.replace(kind, "old " + hours, null, "", Duration.ofHours(hours));
            }

            store.addFor("ann", 4, kind, "first", "", Duration.ofDays(1));
            store.addFor("ann", 4, kind, "second", "", Duration.ofDays(1));

            assertThat(store.addFor("bob", 4, kind, "first", "again", Duration.ofDays(1)))
                    .isFalse();
            assertThat(store.all(kind)).containsOnlyKeys("old 2", "old 3", "first", "second");
        }

        @Test
        void ofManyWhoTakeAnEntryOneGetsIt() {
            store.replace(kind, "code", null, "1", null);

            assertThat(Flux.range(0, 20)
                            .flatMap(i -> repository(i).take("code"))
                            .collectList()
                            .block())
                    .containsExactly(1);
        }

        @Test
        void concurrentUpdatesLoseNothing() {
            repository(0).add("count", 0, null).block();

            Flux.range(0, 20)
                    .flatMap(i -> repository(i).update("count", count -> count + 1, null))
                    .blockLast();

            assertThat(store.get(kind, "count")).contains("20");
        }

        @Test
        void aBucketAdmitsExactlyItsLimitAndPeekingTakesNothing() {
            assertThat(buckets.get(0).peek(kind, TEN_A_MINUTE, 1).block()).isZero();

            List<Duration> waits = Flux.range(0, 200)
                    .flatMap(i -> buckets.get(i % 2).take(kind, TEN_A_MINUTE))
                    .collectList()
                    .block();

            assertThat(waits).filteredOn(Duration::isZero).hasSize(10);
            assertThat(buckets.get(1).peek(kind, TEN_A_MINUTE, 1).block())
                    .isPositive()
                    .isLessThanOrEqualTo(TEN_A_MINUTE.window());
            assertThat(buckets.get(1).take(kind + "x", TEN_A_MINUTE).block()).isZero();
        }

        @Test
        void aBucketFillsAgainAfterItsWindow() {
            var oneASecond = new LimitSettings.Limit(1, Duration.ofSeconds(1));
            buckets.get(0).take(kind, oneASecond).block();

            await().until(() -> buckets.get(1).take(kind, oneASecond).block().isZero());
        }

        RecordRepository<Integer> repository(int process) {
            return new RecordRepository<>(stores.get(process % 2), kind, Integer.class);
        }
    }

    @Nested
    class OnOneMachine extends Promises {

        @BeforeAll
        void open(@TempDir Path folder) {
            var local = new LocalBuckets();
            buckets.addAll(List.of(local, local));
            for (int process = 0; process < 2; process++) {
                stores.add(new SqliteStore(folder, clock));
                stores.get(process).all("anything");
            }
        }

        @AfterAll
        void close() {
            stores.forEach(Store::close);
        }
    }

    @Nested
    @EnabledIfSystemProperty(named = TestRedis.PROPERTY, matches = "true")
    class OnRedis extends Promises {

        private final AtomicInteger fallbacks = new AtomicInteger();
        private TestRedis redis;

        @BeforeAll
        void open() throws IOException {
            redis = new TestRedis();
            for (int process = 0; process < 2; process++) {
                var connection = new Redis(redis.url());
                stores.add(new RedisStore(connection, clock));
                buckets.add(new RedisBuckets(connection, fallbacks::incrementAndGet));
            }
        }

        @AfterAll
        void close() {
            stores.forEach(Store::close);
            redis.close();
        }

        @Test
        void aRaisedLimitAppliesAtOnce() {
            buckets.get(0)
                    .take(kind, new LimitSettings.Limit(1, Duration.ofHours(1)))
                    .block();

            assertThat(buckets.get(0).take(kind, TEN_A_MINUTE).block()).isZero();
        }

        @Test
        @DisplayName("a hung Redis gives 503 and local limits, until it answers again")
        void hung() throws IOException {
            redis.signal("STOP");
            try {
                assertOutage();
            } finally {
                redis.signal("CONT");
                awaitRecovery();
            }
        }

        @Test
        @DisplayName("a stopped Redis gives 503 and local limits, until it is started again")
        void stopped() throws IOException {
            redis.close();
            try {
                assertOutage();
            } finally {
                redis.start();
                awaitRecovery();
            }
        }

        private void assertOutage() {
            int before = fallbacks.get();
            assertThatThrownBy(() -> repository(0).get("any").block())
                    .isInstanceOfSatisfying(
                            RequestRefusedException.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(503));
            assertThat(Flux.range(0, 30)
                            .flatMap(i -> buckets.get(0).take(kind, TEN_A_MINUTE))
                            .collectList()
                            .block())
                    .filteredOn(Duration::isZero)
                    .hasSize(10);
            assertThat(fallbacks.get() - before).isEqualTo(30);
        }

        private void awaitRecovery() {
            await().ignoreExceptions()
                    .during(Duration.ofSeconds(1))
                    .until(() -> stores.stream().allMatch(one -> one.all(kind).isEmpty()));
        }
    }

    @Test
    void aBadRedisUrlIsRefusedWithoutShowingIt() {
        for (String url : List.of(
                "cache:6379",
                "http://cache",
                "redis://:se/cret@cache",
                "redis://:secret@cache/first",
                "redis-sentinel://:secret@a,b",
                "redis-sentinel://:se#cret@a?sentinelMasterId=main")) {
            assertThatThrownBy(() -> TestSettings.read(
                            "DESK_ADDRESS=http://127.0.0.1:1", "DESK_SERVICE_KEY=key", "REDIS_URL=" + url))
                    .as(url)
                    .hasMessageContaining("REDIS_URL must be")
                    .hasMessageNotContaining("cret");
        }
    }
}
